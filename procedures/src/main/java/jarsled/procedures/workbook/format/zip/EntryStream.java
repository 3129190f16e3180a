package jarsled.procedures.workbook.format.zip;

import jarsled.api.JarsledException;
import jarsled.procedures.workbook.BlockStream;
import jarsled.procedures.workbook.FileBytes;
import jarsled.procedures.workbook.Limit;
import jarsled.procedures.workbook.Refusals;
import jarsled.procedures.workbook.format.zip.ZipDirectory.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipEntry;

/**
 * The content of a zip entry. It must match the size and checksum in the directory, so limits
 * judged there hold, and a changed byte never passes as data.
 */
final class EntryStream extends BlockStream {
  private static final long RATIO_JUDGED_FROM = 256L << 20;

  private final Entry entry;
  private final InputStream content;
  private final Inflater inflater;
  private final CRC32 crc = new CRC32();
  private long position;

  EntryStream(FileBytes file, Entry entry) {
    if (entry.encrypted()) {
      throw Refusals.encrypted();
    }
    if (entry.method() != ZipEntry.STORED && entry.method() != ZipEntry.DEFLATED) {
      throw Refusals.damaged(entry.name() + " is compressed by a method that workbooks do not use");
    }
    this.entry = entry;
    checkRatio(entry.size(), entry.compressedSize());
    InputStream stored = file.from(ZipDirectory.dataStart(file, entry));
    inflater = new Inflater(true);
    int input = (int) Math.max(1 << 12, Math.min(entry.compressedSize(), 1 << 18));
    content =
        entry.method() == ZipEntry.STORED
            ? stored
            : new InflaterInputStream(stored, inflater, input);
  }

  @Override
  public int read(byte[] into, int offset, int most) {
    if (position == entry.size()) {
      return -1;
    }
    int count;
    try {
      count = content.read(into, offset, (int) Math.min(most, entry.size() - position));
    } catch (IOException e) {
      throw Refusals.damaged(entry.name() + " cannot be inflated", e);
    }
    if (count < 0) {
      throw mismatch();
    }
    crc.update(into, offset, count);
    position += count;
    if (entry.method() == ZipEntry.DEFLATED) {
      checkRatio(position, inflater.getBytesRead());
    }
    if (position == entry.size() && (int) crc.getValue() != entry.crc()) {
      throw mismatch();
    }
    return count;
  }

  private void checkRatio(long inflated, long compressed) {
    if (inflated > RATIO_JUDGED_FROM && inflated / Limit.INFLATION.most() > compressed) {
      throw Limit.INFLATION.exceededBy("The workbook's " + entry.name());
    }
  }

  private JarsledException mismatch() {
    return Refusals.damaged(entry.name() + " does not match its size and checksum");
  }

  @Override
  public void close() {
    inflater.end();
  }
}
