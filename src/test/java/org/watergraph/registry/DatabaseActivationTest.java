package org.watergraph.registry;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.watergraph.registry.schema.RegistrySettings;

/** Db2 deactivates a database when its last connection closes, and is slow to activate it. */
class DatabaseActivationTest {
  /** Neither Derby's embedded driver nor Db2's accepts this prefix. */
  private static final String URL = "jdbc:derby://";

  private final String derbyUrl = DerbyDatabases.createRegistry();
  private final List<Connection> connections = new ArrayList<>();
  private final List<String> loginTimeouts = new ArrayList<>();
  private int activationCount;

  @Test
  void activatesTheDatabaseOnceWithALongLoginTimeout() throws SQLException {
    Driver driver =
        (Driver)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Driver.class},
                (proxy, method, arguments) ->
                    switch (method.getName()) {
                      case "acceptsURL" -> URL.equals(arguments[0]);
                      case "connect" ->
                          URL.equals(arguments[0])
                              ? openConnection((Properties) arguments[1])
                              : null;
                      default -> method.invoke(this, arguments);
                    });
    DriverManager.registerDriver(driver);
    try (Registry registry =
        new Registry(new RegistrySettings(RegistrySettings.createPoolConfig(URL), false, false))) {
      registry.readContents();
    } finally {
      DriverManager.deregisterDriver(driver);
    }

    assertThat(activationCount).isEqualTo(1);
    assertThat(loginTimeouts).containsOnly("60");
  }

  private synchronized Connection openConnection(Properties properties) throws SQLException {
    boolean active = false;
    for (Connection connection : connections) {
      active |= !connection.isClosed();
    }
    activationCount += active ? 0 : 1;
    loginTimeouts.add(properties.getProperty("loginTimeout"));
    connections.add(DriverManager.getConnection(derbyUrl));
    return connections.getLast();
  }
}
