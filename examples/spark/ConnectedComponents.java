import static org.apache.spark.sql.functions.col;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.graphframes.GraphFrame;

/**
 * Finds the connected components of the network with GraphFrames, from the cluster's tables, and
 * writes each asset's component as JSON lines. Arguments: host, port, keyspace, output directory.
 */
public class ConnectedComponents {
  public static void main(String[] args) throws Exception {
    try (SparkSession spark =
        SparkSession.builder()
            .appName("WaterGraph connected components")
            .config(
                "spark.sql.catalog.cluster",
                "com.datastax.spark.connector.datasource.CassandraCatalog")
            .config("spark.cassandra.connection.host", args[0])
            .config("spark.cassandra.connection.port", args[1])
            .getOrCreate()) {
      spark.sparkContext().setCheckpointDir(args[3] + "/checkpoints");
      String keyspace = "cluster." + args[2];

      // Column pruning: only the selected columns are read from the cluster.
      Dataset<Row> assets = spark.table(keyspace + ".asset").select("id");
      Dataset<Row> pipes =
          spark
              .table(keyspace + ".asset__feeds__asset")
              .select(col("out_id").as("src"), col("in_id").as("dst"));
      pipes.explain();

      // Drops dangling pipes: the table can hold a pipe whose endpoint does not exist yet.
      Dataset<Row> connectedPipes =
          pipes
              .join(assets, col("src").equalTo(col("id")), "left_semi")
              .join(assets, col("dst").equalTo(col("id")), "left_semi");

      Dataset<Row> components = GraphFrame.apply(assets, connectedPipes).connectedComponents().run();
      components.groupBy("component").count().orderBy(col("count").desc()).show();
      components
          .select(col("id"), col("component").cast("string"))
          .coalesce(1)
          .write()
          .json(args[3] + "/pieces");
    }
  }
}
