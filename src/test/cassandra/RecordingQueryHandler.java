import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.cassandra.cql3.BatchQueryOptions;
import org.apache.cassandra.cql3.CQLStatement;
import org.apache.cassandra.cql3.QueryHandler;
import org.apache.cassandra.cql3.QueryOptions;
import org.apache.cassandra.cql3.QueryProcessor;
import org.apache.cassandra.cql3.statements.BatchStatement;
import org.apache.cassandra.exceptions.InvalidRequestException;
import org.apache.cassandra.service.ClientState;
import org.apache.cassandra.service.QueryState;
import org.apache.cassandra.transport.Dispatcher.RequestTime;
import org.apache.cassandra.transport.messages.ResultMessage;
import org.apache.cassandra.utils.MD5Digest;

/**
 * Lets a real Cassandra node take what is meant for DSE, to check our side of the wire. It records
 * each such request in the keyspace {@code stand_in}, runs the DDL of keyspaces named {@code dse_*}
 * without DSE's clauses, and answers Gremlin from a table. All else passes through untouched.
 */
public class RecordingQueryHandler implements QueryHandler {
  private static final QueryProcessor CQL = QueryProcessor.instance;
  private static final String DSE_CLAUSES = " AND (graph_engine|VERTEX LABEL|EDGE LABEL) .*";

  /** A request is parsed and then processed on one thread, and only parsing sees its text. */
  private final ThreadLocal<String> text = new ThreadLocal<>();

  @Override
  public CQLStatement parse(String query, QueryState state, QueryOptions options) {
    text.set(query);
    String plain = query;
    if (isGremlin(query)) {
      plain = "SELECT gremlin FROM stand_in.answers WHERE script = $$" + query + "$$";
    } else if (query.equals("SELECT workloads FROM system.local")) {
      plain = "SELECT workloads FROM stand_in.node";
    } else if (isDseSchema(query)) {
      plain = query.replaceAll(DSE_CLAUSES, "").replace("'PointType'", "blob");
    }
    return CQL.parse(plain, state, options);
  }

  @Override
  public ResultMessage process(
      CQLStatement statement,
      QueryState state,
      QueryOptions options,
      Map<String, ByteBuffer> payload,
      RequestTime time) {
    String query = text.get();
    if (isGremlin(query) || isDseSchema(query)) {
      QueryProcessor.executeInternal(
          "INSERT INTO stand_in.requests (node, at, text, payload, bindings) VALUES (1, now(), ?, ?, ?)",
          query,
          payload == null ? Map.of() : payload,
          options.getValues());
    }
    if (!isGremlin(query)) {
      return CQL.process(statement, state, options, payload, time);
    }
    int rejectionCount =
        QueryProcessor.executeInternal("SELECT rejection_count FROM stand_in.node")
            .one()
            .getInt("rejection_count");
    if (rejectionCount > 0) {
      QueryProcessor.executeInternal(
          "UPDATE stand_in.node SET rejection_count = ? WHERE node = 1", rejectionCount - 1);
      throw new InvalidRequestException("Graph is not ready");
    }
    return CQL.process(statement, state, QueryOptions.DEFAULT, payload, time);
  }

  @Override
  public ResultMessage.Prepared prepare(
      String query, ClientState state, Map<String, ByteBuffer> payload) {
    return CQL.prepare(query, state, payload);
  }

  @Override
  public Prepared getPrepared(MD5Digest id) {
    return CQL.getPrepared(id);
  }

  @Override
  public ResultMessage processPrepared(
      CQLStatement statement,
      QueryState state,
      QueryOptions options,
      Map<String, ByteBuffer> payload,
      RequestTime time) {
    return CQL.processPrepared(statement, state, options, payload, time);
  }

  @Override
  public ResultMessage processBatch(
      BatchStatement batch,
      QueryState state,
      BatchQueryOptions options,
      Map<String, ByteBuffer> payload,
      RequestTime time) {
    return CQL.processBatch(batch, state, options, payload, time);
  }

  private static boolean isGremlin(String query) {
    return query.startsWith("g.") || query.startsWith("schema.");
  }

  private static boolean isDseSchema(String query) {
    return query.matches("CREATE (KEYSPACE|TABLE) IF NOT EXISTS dse_.*");
  }
}
