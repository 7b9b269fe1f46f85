package org.watergraph.gremlin.limits;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap retained by some objects, excluding the graph. TinkerPop's steps have private
 * state, so their fields are read by reflection; JDK collections are iterated.
 */
final class RetainedSizeEstimator {
  private static final int OBJECT_BYTES = 24;
  private static final int FIELD_BYTES = 4;
  private static final int HASH_ENTRY_BYTES = 44;

  /** Shorter strings are counted at each occurrence, which is cheaper than tracking them. */
  private static final int MIN_SHARED_STRING_LENGTH = 64;

  private static final ClassValue<Field[]> REFERENCE_FIELDS =
      new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
          Field[] fields =
              Stream.<Class<?>>iterate(type, c -> !c.getModule().isNamed(), Class::getSuperclass)
                  .flatMap(c -> Arrays.stream(c.getDeclaredFields()))
                  .filter(f -> !f.getType().isPrimitive() && !Modifier.isStatic(f.getModifiers()))
                  .toArray(Field[]::new);
          Field.setAccessible(fields, true);
          return fields;
        }
      };

  private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Object> pending = new ArrayDeque<>();
  private long bytes;

  private RetainedSizeEstimator() {}

  /** Stops counting after {@code limit} is exceeded, or when {@code cancellationCheck} throws. */
  static long estimateBytes(Object root, long limit, Runnable cancellationCheck) {
    RetainedSizeEstimator estimator = new RetainedSizeEstimator();
    estimator.visitObject(root);
    while (!estimator.pending.isEmpty() && estimator.bytes <= limit) {
      cancellationCheck.run();
      estimator.visitReferences(estimator.pending.pop());
    }
    return estimator.bytes;
  }

  private void visitObject(@Nullable Object object) {
    if (object instanceof Element || object instanceof Number) {
      bytes += OBJECT_BYTES;
    } else if (object instanceof String text) {
      bytes +=
          text.length() < MIN_SHARED_STRING_LENGTH || visited.add(text)
              ? 2 * OBJECT_BYTES + text.length()
              : 0;
    } else if (object != null && !isShared(object) && visited.add(object)) {
      bytes += OBJECT_BYTES;
      pending.push(object);
    }
  }

  private static boolean isShared(Object object) {
    return object instanceof Graph || object instanceof ResourceMeter || object instanceof Enum;
  }

  private void visitReferences(Object object) {
    if (object instanceof Object[] items) {
      visitAll(Arrays.asList(items), FIELD_BYTES);
    } else if (object instanceof Map<?, ?> map) {
      bytes += 2 * OBJECT_BYTES;
      visitAll(map.keySet(), HASH_ENTRY_BYTES);
      visitAll(map.values(), 0);
    } else if (object instanceof Collection<?> items && object.getClass().getModule().isNamed()) {
      visitAll(items, items instanceof Set ? HASH_ENTRY_BYTES : FIELD_BYTES);
    } else {
      for (Field field : REFERENCE_FIELDS.get(object.getClass())) {
        bytes += FIELD_BYTES;
        try {
          visitObject(field.get(object));
        } catch (IllegalAccessException e) {
          throw new IllegalStateException(e);
        }
      }
    }
  }

  private void visitAll(Collection<?> items, int bytesEach) {
    bytes += OBJECT_BYTES + (long) bytesEach * items.size();
    items.forEach(this::visitObject);
  }
}
