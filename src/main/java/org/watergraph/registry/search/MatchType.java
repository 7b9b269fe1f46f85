package org.watergraph.registry.search;

/** How well an entry matches a query, best first. A field is a name, address, account or GIS id. */
enum MatchType {
  /** The id, with the same case and accents. */
  SAME_ID,
  ID,
  FIELD,
  ID_START,
  FIELD_START,
  /** Every word of the query is a word of the entry. */
  WORDS,
  /** The whole query is a substring of the id or of a field. */
  WITHIN,
  /** Every word of the query starts a word of the entry. */
  WORD_STARTS
}
