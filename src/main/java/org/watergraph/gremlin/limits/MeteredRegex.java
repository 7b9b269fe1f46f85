package org.watergraph.gremlin.limits;

import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.watergraph.common.InvalidRequestException;

/**
 * An interruptible version of TinkerPop's {@code regex}. Java's matcher can backtrack exponentially
 * and calls nothing but its input meanwhile, so the input calls the meter.
 */
public final class MeteredRegex implements PBiPredicate<String, String> {
  /** Matches where a pattern can branch without consuming input, or has a repeat count. */
  private static final Pattern BRANCH_POINT = Pattern.compile("\\{(\\d+)|[?*]|\\|(?!\\w)");

  private static final double MAX_BRANCH_COUNT = 1e9;

  private final Pattern pattern;
  private final ResourceMeter meter;

  private MeteredRegex(Pattern pattern, ResourceMeter meter) {
    this.pattern = pattern;
    this.meter = meter;
  }

  public static P<String> createPredicate(Text.RegexPredicate regex, ResourceMeter meter) {
    String expression = regex.getPattern();
    double branchCount =
        BRANCH_POINT
            .matcher(expression)
            .results()
            .mapToDouble(
                match -> match.group(1) == null ? 2 : 2 + Double.parseDouble(match.group(1)))
            .reduce(1, (a, b) -> a * b);
    if (branchCount > MAX_BRANCH_COUNT) {
      throw InvalidRequestException.forTooLarge(
          "The regular expression has too many optional and repeated parts");
    }
    P<String> predicate =
        new TextP(new MeteredRegex(Pattern.compile(expression), meter), expression);
    return regex.isNegate() ? predicate.negate() : predicate;
  }

  @Override
  public boolean test(String value, String expression) {
    return value != null && pattern.matcher(new MeteredText(value, meter)).find();
  }

  @Override
  public String toString() {
    return "regex";
  }

  private record MeteredText(String text, ResourceMeter meter) implements CharSequence {
    @Override
    public char charAt(int index) {
      meter.recordStep();
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
