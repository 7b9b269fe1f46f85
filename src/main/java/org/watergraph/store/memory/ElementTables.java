package org.watergraph.store.memory;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The assets and pipes. Everything else in a {@link MemorySnapshot} is derived from these. */
record ElementTables(
    IdIndex assetIds,
    CopyOnWritePages<AssetPage> assets,
    TypeDictionary types,
    IdIndex pipeIds,
    CopyOnWritePages<PipePage> pipes) {

  ElementTables createFork() {
    return new ElementTables(
        assetIds.createFork(),
        assets.createFork(),
        types,
        pipeIds.createFork(),
        pipes.createFork());
  }

  /**
   * Returns the handle of an asset that need not exist yet: a pipe may arrive before its assets.
   */
  int reserveAsset(byte[] assetId) {
    int asset = assetIds.internId(assetId);
    if (asset >>> CopyOnWritePages.PAGE_SHIFT == assets.getPageCount()) {
      assets.getForWrite(asset);
    }
    return asset;
  }

  /** Assigns a code to each asset type. It is append-only, so all snapshots share it. */
  static final class TypeDictionary {
    private final Map<String, Integer> codes = new ConcurrentHashMap<>();
    private volatile String[] names = new String[16];

    int encodeType(String type) {
      return codes.computeIfAbsent(type, this::addType);
    }

    String decodeType(int code) {
      return names[code];
    }

    private int addType(String type) {
      int code = codes.size();
      String[] resized = code < names.length ? names : Arrays.copyOf(names, 2 * code);
      resized[code] = type;
      names = resized;
      return code;
    }
  }
}
