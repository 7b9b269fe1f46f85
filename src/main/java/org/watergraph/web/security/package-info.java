/**
 * Authentication and authorization. {@code CrossSiteFilter} checks every request, and Spring
 * Security is added only if the {@code AccessPolicy} requires a login.
 */
@NullMarked
package org.watergraph.web.security;

import org.jspecify.annotations.NullMarked;
