package org.watergraph.registry.schema;

import java.util.Collection;
import java.util.List;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.resource.LoadableResource;
import org.flywaydb.core.internal.resource.StringResource;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.ServiceUnavailableException;

/**
 * Runs scripts with Flyway, whose lock serializes instances that start together. Flyway sees only
 * the pending scripts, because its history omits those that an administrator ran.
 */
record FlywayRunner(List<Migrations.Script> pendingScripts) implements ResourceProvider {

  void runScripts(DataSource dataSource, @Nullable String schemaName) {
    try {
      Flyway.configure(getClass().getClassLoader())
          .dataSource(dataSource)
          .defaultSchema(schemaName)
          .resourceProvider(this)
          .validateOnMigrate(false)
          .baselineOnMigrate(true)
          .baselineVersion("0")
          .group(true)
          .load()
          .migrate();
    } catch (FlywayException e) {
      throw new ServiceUnavailableException(
          "The registry's migration failed: " + SqlErrors.getDatabaseMessage(e), e);
    }
  }

  @Override
  public @Nullable LoadableResource getResource(String name) {
    return null;
  }

  @Override
  public Collection<LoadableResource> getResources(String prefix, String[] suffixes) {
    return pendingScripts.stream()
        .filter(script -> script.fileName().startsWith(prefix))
        .map(FlywayRunner::toResource)
        .toList();
  }

  private static LoadableResource toResource(Migrations.Script script) {
    return new StringResource(script.toVersionedSql()) {
      @Override
      public String getFilename() {
        return script.fileName();
      }

      @Override
      public String getRelativePath() {
        return script.fileName();
      }
    };
  }
}
