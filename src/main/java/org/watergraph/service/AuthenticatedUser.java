package org.watergraph.service;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.watergraph.incident.Author;

/** The user who made a request. */
public record AuthenticatedUser(String name, NameSource nameSource, Set<Permission> permissions) {
  /** The longest name that an incident's log stores. */
  public static final int MAX_NAME_LENGTH = 100;

  /** The user of a server that requires no login. */
  public static final AuthenticatedUser ANONYMOUS =
      new AuthenticatedUser("anonymous", NameSource.CREDENTIAL, Set.of(Permission.values()));

  /** Where a user's name comes from. */
  public enum NameSource {
    /** A claim of the OpenID Connect issuer. */
    ISSUER,
    /** The sign-in page, where the user typed it. */
    SIGN_IN,
    /** The setting that holds a shared token or password, which identifies no person. */
    CREDENTIAL
  }

  /** Returns the author of a change. A signed-in user's name overrides {@code declaredName}. */
  public Author toAuthor(@Nullable String declaredName) {
    return nameSource == NameSource.CREDENTIAL && declaredName != null && !declaredName.isBlank()
        ? new Author(declaredName.strip(), true)
        : new Author(name, nameSource == NameSource.SIGN_IN);
  }
}
