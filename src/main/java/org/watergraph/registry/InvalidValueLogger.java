package org.watergraph.registry;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.watergraph.registry.jdbc.InvalidValue;

/** Logs the first invalid values of one scan, so that a bad column cannot flood the log. */
final class InvalidValueLogger implements Consumer<InvalidValue> {
  private static final Logger LOG = LoggerFactory.getLogger(Registry.class);
  private static final int MAX_LOGGED_VALUES = 20;

  private final AtomicInteger count = new AtomicInteger();

  @Override
  public void accept(InvalidValue value) {
    int previousCount = count.getAndIncrement();
    if (previousCount < MAX_LOGGED_VALUES) {
      LOG.warn("In the registry, {}", value.toString().replaceAll("\\p{Cntrl}", " "));
    } else if (previousCount == MAX_LOGGED_VALUES) {
      LOG.warn("More of the registry's values cannot be used. `verify --all` lists them.");
    }
  }
}
