package org.watergraph.store.memory;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.watergraph.graph.GraphView;

/** A page of UTF-8 strings, concatenated in one array. */
final class TextPage {
  private int[] offsets = new int[CopyOnWritePages.PAGE_SIZE + 1];
  private byte[] bytes = new byte[0];
  private int slotCount;

  static CopyOnWritePages<TextPage> createPages() {
    return new CopyOnWritePages<>(TextPage::new, TextPage::createCopy);
  }

  private TextPage createCopy() {
    TextPage copy = new TextPage();
    copy.offsets = offsets.clone();
    copy.bytes = bytes.clone();
    copy.slotCount = slotCount;
    return copy;
  }

  /** Replaces a string, or appends one in the first unused slot. */
  void setText(int slot, byte[] text) {
    if (slot == slotCount) {
      offsets[++slotCount] = offsets[slot];
    }
    int end = offsets[slot + 1];
    int growth = text.length - (end - offsets[slot]);
    int length = offsets[slotCount] + growth;
    if (length > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * length);
    }
    System.arraycopy(bytes, end, bytes, end + growth, offsets[slotCount] - end);
    System.arraycopy(text, 0, bytes, offsets[slot], text.length);
    for (int laterSlot = slot + 1; laterSlot <= slotCount; laterSlot++) {
      offsets[laterSlot] += growth;
    }
    if (slotCount == CopyOnWritePages.PAGE_SIZE && bytes.length > length) {
      bytes = Arrays.copyOf(bytes, length);
    }
  }

  byte[] getBytes(int slot) {
    return Arrays.copyOfRange(bytes, offsets[slot], offsets[slot + 1]);
  }

  String getText(int slot) {
    return new String(
        bytes, offsets[slot], offsets[slot + 1] - offsets[slot], StandardCharsets.UTF_8);
  }

  void writeText(int slot, GraphView.Utf8Consumer consumer) {
    consumer.acceptUtf8(bytes, offsets[slot], offsets[slot + 1]);
  }

  boolean hasText(int slot, byte[] text) {
    return Arrays.equals(bytes, offsets[slot], offsets[slot + 1], text, 0, text.length);
  }
}
