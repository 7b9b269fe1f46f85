package org.watergraph.ingest.crs;

import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.apache.sis.referencing.CRS;
import org.apache.sis.resources.embedded.EmbeddedResources;
import org.opengis.referencing.crs.CRSAuthorityFactory;
import org.opengis.util.FactoryException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;

/** The EPSG dataset, a read-only Derby database on the class path. It opens at first use. */
final class EpsgDatabase {
  /** SIS logs deprecated codes and its data directory, neither of which a user can act on. */
  private static final Logger SIS_LOGGER = Logger.getLogger("org.apache.sis");

  static {
    SIS_LOGGER.setLevel(Level.SEVERE);
    // Derby would write derby.log to the working directory.
    System.setProperty("derby.stream.error.method", "java.io.OutputStream.nullOutputStream");
    // Each cache miss inflates a table from its start, so the cache must hold the whole database.
    System.setProperty("derby.storage.pageCacheSize", "8000");
  }

  private EpsgDatabase() {}

  /** Call this before any other use of SIS, which may open the database by itself. */
  static CRSAuthorityFactory getFactory() throws FactoryException {
    return CRS.getAuthorityFactory("EPSG");
  }

  /** For searches that SIS has no API for. */
  static <T> List<T> queryRows(String sql, RowMapper<T> mapper, Object... parameters) {
    DataSource database = (DataSource) new EmbeddedResources().getResource("Embedded", 0);
    return new JdbcTemplate(database).query(sql, mapper, parameters);
  }
}
