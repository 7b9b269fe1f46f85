package org.watergraph.gremlin;

import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;

/** A Gremlin query as received, before validation. */
public sealed interface GremlinQuery {
  /** Text in the Gremlin grammar, and the values of its variables. */
  record Script(String text, Map<String, Object> bindings) implements GremlinQuery {}

  /** A traversal that a driver built. */
  record DriverBytecode(Bytecode bytecode) implements GremlinQuery {}
}
