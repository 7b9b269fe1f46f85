package org.watergraph.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.watergraph.service.AuthenticatedUser;
import org.watergraph.service.Permission;

/** A token or password. It prints as the name of its setting, never as its value. */
final class Secret {
  private static final int MIN_SAFE_LENGTH = 16;

  private final String setting;
  private final byte[] value;
  private final Permission permission;

  Secret(String setting, String value, Permission permission) {
    this.setting = setting;
    this.value = value.strip().getBytes(UTF_8);
    this.permission = permission;
  }

  /** The running time depends only on the length of {@code credential}. */
  boolean matchesCredential(String credential) {
    return MessageDigest.isEqual(credential.getBytes(UTF_8), value);
  }

  boolean isSet() {
    return value.length > 0;
  }

  AuthenticatedUser toUser() {
    return new AuthenticatedUser(
        setting, AuthenticatedUser.NameSource.CREDENTIAL, permission.withImplied());
  }

  /** Returns whether the secret is meant for people rather than programs. */
  boolean isPassword() {
    return setting.endsWith("_PASSWORD");
  }

  boolean isGuessable() {
    return value.length < MIN_SAFE_LENGTH;
  }

  Permission getPermission() {
    return permission;
  }

  @Override
  public String toString() {
    return setting;
  }
}
