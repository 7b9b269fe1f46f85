package org.watergraph.hydraulics.linear;

import java.util.Arrays;

/**
 * Solves (L + G) x = b, where L is a weighted graph Laplacian and G a non-negative diagonal.
 *
 * <p>This is Cholesky elimination in the form of Grassmann, Taksar and Heyman (1985): a pivot is
 * the sum of its row's weights, never a difference, so it stays accurate when conductances differ
 * by many orders of magnitude. Every connected part needs a positive diagonal term. Not
 * thread-safe.
 */
public final class LaplacianSystem {
  private static final int MAX_PANEL_WIDTH = 32;
  private static final int MIN_PANEL_HEIGHT = 12;

  private final int[] columnStarts;
  private final int[] rows;
  private final int[] supernodeEnds;
  private final int[] chainEntries;
  private final double[] weights;
  private final double[] diagonal;

  /** The right-hand side, which {@link #solveInPlace} replaces with the solution. */
  private final double[] values;

  /** The columns of the current supernode as dense vectors, and their combination for one row. */
  private double[][] panel = new double[MAX_PANEL_WIDTH][0];

  private double[] update = new double[0];
  private final double[] inversePivots;

  /** The diagonal as it was set before {@link #solveAndKeepFactor}; empty until then. */
  private double[] factorizedDiagonal = new double[0];

  public LaplacianSystem(SymbolicFactorization pattern) {
    columnStarts = pattern.columnStarts;
    rows = pattern.rows;
    supernodeEnds = pattern.supernodeEnds;
    chainEntries = pattern.chainEntries;
    weights = new double[rows.length + 1];
    diagonal = new double[columnStarts.length - 1];
    values = new double[diagonal.length];
    inversePivots = new double[diagonal.length];
  }

  /** Zeroes the weights. The caller then sets every row. */
  public void clearWeights() {
    Arrays.fill(weights, 0);
  }

  public void setRow(int rank, double diagonalTerm, double rightHandSide) {
    diagonal[rank] = diagonalTerm;
    values[rank] = rightHandSide;
  }

  public void addToDiagonal(int rank, double term) {
    diagonal[rank] += term;
  }

  public void addToRightHandSide(int rank, double term) {
    values[rank] += term;
  }

  public void addWeight(int entry, double weight) {
    weights[entry] += weight;
  }

  public double getSolution(int rank) {
    return values[rank];
  }

  /** Solves the system, and overwrites its coefficients. */
  public void solveInPlace() {
    int column = 0;
    while (column < diagonal.length) {
      int start = columnStarts[column];
      int end = columnStarts[column + 1];
      if (end - start >= MIN_PANEL_HEIGHT && supernodeEnds[column] > column + 1) {
        int width =
            Math.min(supernodeEnds[column] - column, Math.min(end - start, MAX_PANEL_WIDTH));
        eliminatePanel(column, width);
        column += width;
        continue;
      }
      // Most columns lie on trees and chains, where loop overhead would exceed the arithmetic.
      switch (end - start) {
        case 1 -> eliminateLeaf(column, start);
        case 2 -> eliminateChainVertex(column, start);
        default -> eliminateColumn(column, start, end);
      }
      column++;
    }
    substituteBackward();
  }

  /** As {@link #solveInPlace}, and enables {@link #solveWithKeptFactor}. */
  public void solveAndKeepFactor() {
    factorizedDiagonal = diagonal.clone();
    solveInPlace();
  }

  /** Whether the diagonal that is now set equals that of the kept factor. */
  public boolean isKeptFactorValid() {
    return Arrays.equals(diagonal, factorizedDiagonal);
  }

  /** Solves for a new right-hand side. The weights must not have been cleared or added to. */
  public void solveWithKeptFactor() {
    for (int column = 0; column < values.length; column++) {
      double value = values[column];
      int end = columnStarts[column + 1];
      for (int entry = columnStarts[column]; entry < end; entry++) {
        values[rows[entry]] += weights[entry] * value;
      }
      values[column] = value * inversePivots[column];
    }
    substituteBackward();
  }

  private void substituteBackward() {
    for (int column = diagonal.length - 1; column >= 0; column--) {
      int start = columnStarts[column];
      int end = columnStarts[column + 1];
      values[column] +=
          switch (end - start) {
            case 1 -> getProduct(start);
            case 2 -> getProduct(start) + getProduct(start + 1);
            default -> sumProducts(start, end);
          };
    }
  }

  private void eliminateLeaf(int column, int entry) {
    double inversePivot = 1 / (diagonal[column] + weights[entry]);
    distributeRow(column, entry, inversePivot);
    storePivot(column, inversePivot);
  }

  private void eliminateChainVertex(int column, int entry) {
    double inversePivot = 1 / (diagonal[column] + weights[entry] + weights[entry + 1]);
    double ratio = distributeRow(column, entry, inversePivot);
    weights[chainEntries[column]] += ratio * weights[entry + 1];
    distributeRow(column, entry + 1, inversePivot);
    storePivot(column, inversePivot);
  }

  private void eliminateColumn(int column, int start, int end) {
    double inversePivot = 1 / computePivot(column, start, end);
    for (int entry = start; entry < end; entry++) {
      double ratio = distributeRow(column, entry, inversePivot);
      int target = columnStarts[rows[entry]];
      for (int source = entry + 1; source < end; source++) {
        target = findRow(target, rows[source]);
        weights[target++] += ratio * weights[source];
      }
    }
    storePivot(column, inversePivot);
  }

  /**
   * Eliminates columns of one supernode together, so that the arithmetic of a meshed network runs
   * in dense loops. Position p of the panel is the row of the first column's entry p.
   */
  private void eliminatePanel(int firstColumn, int width) {
    int firstEntry = columnStarts[firstColumn];
    int height = columnStarts[firstColumn + 1] - firstEntry;
    if (update.length < height) {
      update = new double[2 * height];
      panel = new double[MAX_PANEL_WIDTH][2 * height];
    }
    for (int position = 0; position < height; position++) {
      if (position < width) {
        loadPanelColumn(firstColumn + position, position);
      }
      combinePanelColumns(firstColumn, position, Math.min(position + 1, width), height);
      addUpdate(firstEntry, position, height);
    }
  }

  private void addUpdate(int firstEntry, int position, int height) {
    int column = rows[firstEntry + position];
    int target = columnStarts[column];
    if (columnStarts[column + 1] - target == height - position - 1) {
      // The column has exactly the panel's remaining rows, so none needs a search.
      for (int other = position + 1; other < height; other++) {
        weights[target++] += update[other];
      }
      return;
    }
    for (int other = position + 1; other < height; other++) {
      target = findRow(target, rows[firstEntry + other]);
      weights[target++] += update[other];
    }
  }

  private void loadPanelColumn(int column, int position) {
    int start = columnStarts[column];
    int end = columnStarts[column + 1];
    System.arraycopy(weights, start, panel[position], position, end - start);
    double inversePivot = 1 / computePivot(column, start, end);
    for (int entry = start; entry < end; entry++) {
      distributeRow(column, entry, inversePivot);
    }
    storePivot(column, inversePivot);
  }

  private void storePivot(int column, double inversePivot) {
    inversePivots[column] = inversePivot;
    values[column] *= inversePivot;
  }

  /** Computes the fill that the first {@code width} panel columns add to the row at a position. */
  private void combinePanelColumns(int firstColumn, int position, int width, int height) {
    double[] sum = update;
    Arrays.fill(sum, position + 1, height, 0);
    int k = 0;
    // Four columns at a time quarter the loads and stores of the sum.
    for (; k + 4 <= width; k += 4) {
      double[] first = panel[k];
      double[] second = panel[k + 1];
      double[] third = panel[k + 2];
      double[] fourth = panel[k + 3];
      double firstRatio = first[position] * inversePivots[firstColumn + k];
      double secondRatio = second[position] * inversePivots[firstColumn + k + 1];
      double thirdRatio = third[position] * inversePivots[firstColumn + k + 2];
      double fourthRatio = fourth[position] * inversePivots[firstColumn + k + 3];
      for (int i = position + 1; i < height; i++) {
        sum[i] +=
            (firstRatio * first[i] + secondRatio * second[i])
                + (thirdRatio * third[i] + fourthRatio * fourth[i]);
      }
    }
    for (; k < width; k++) {
      double[] column = panel[k];
      double ratio = column[position] * inversePivots[firstColumn + k];
      for (int i = position + 1; i < height; i++) {
        sum[i] += ratio * column[i];
      }
    }
  }

  private double computePivot(int column, int start, int end) {
    double pivot = diagonal[column];
    for (int entry = start; entry < end; entry++) {
      pivot += weights[entry];
    }
    return pivot;
  }

  /** Adds a multiple of the pivot row to the row of an entry; stores and returns the multiplier. */
  private double distributeRow(int column, int entry, double inversePivot) {
    double ratio = weights[entry] * inversePivot;
    weights[entry] = ratio;
    diagonal[rows[entry]] += ratio * diagonal[column];
    values[rows[entry]] += ratio * values[column];
    return ratio;
  }

  private int findRow(int firstEntry, int row) {
    int entry = firstEntry;
    while (rows[entry] != row) {
      entry++;
    }
    return entry;
  }

  private double getProduct(int entry) {
    return weights[entry] * values[rows[entry]];
  }

  private double sumProducts(int start, int end) {
    // Two sums halve the chain of dependent additions.
    double evenSum = 0;
    double oddSum = 0;
    int entry = start;
    for (; entry + 1 < end; entry += 2) {
      evenSum += getProduct(entry);
      oddSum += getProduct(entry + 1);
    }
    return evenSum + oddSum + (entry < end ? getProduct(entry) : 0);
  }
}
