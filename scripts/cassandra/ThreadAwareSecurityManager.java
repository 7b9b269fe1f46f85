package org.apache.cassandra.security;

/**
 * Shadows Cassandra's class, which installs a security manager that Java 24 and later reject. The
 * original only sandboxes user-defined functions, which are disabled. For local nodes only.
 */
public final class ThreadAwareSecurityManager {
  private ThreadAwareSecurityManager() {}

  public static void install() {}

  public static boolean isSecuredThread() {
    return false;
  }
}
