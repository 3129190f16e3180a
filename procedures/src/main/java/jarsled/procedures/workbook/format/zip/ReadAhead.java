package jarsled.procedures.workbook.format.zip;

import jarsled.procedures.workbook.BlockStream;
import jarsled.procedures.workbook.Refusals;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stream on a second thread, so that inflating overlaps parsing. Its lead doubles with each
 * block that is taken, so a look at a sheet's first rows inflates little else.
 */
final class ReadAhead extends BlockStream {
  private static final int BLOCK_SIZE = 1 << 18;

  /** Enough to keep inflating while the parser is still being compiled, where the heap has room. */
  private static final int BLOCKS =
      (int) Math.max(4, Math.min(64, Runtime.getRuntime().maxMemory() / 32 / BLOCK_SIZE));

  private final BlockingQueue<ByteBuffer> empty = new ArrayBlockingQueue<>(BLOCKS);
  private final BlockingQueue<ByteBuffer> filled = new ArrayBlockingQueue<>(BLOCKS + 1);
  private final ByteBuffer end = ByteBuffer.allocate(0);
  private final Thread thread;
  private ByteBuffer current = ByteBuffer.allocate(BLOCK_SIZE).limit(0);
  private int blocks = 1;
  private volatile @Nullable Throwable failure;

  ReadAhead(BlockStream source) {
    thread = new Thread(() -> fill(source), "workbook-inflater");
    thread.setDaemon(true);
    thread.start();
  }

  private void fill(BlockStream source) {
    try (source) {
      for (int count = BLOCK_SIZE; count == BLOCK_SIZE; ) {
        ByteBuffer block = empty.take().clear();
        count = source.readNBytes(block.array(), block.arrayOffset(), BLOCK_SIZE);
        filled.add(block.limit(count));
      }
    } catch (InterruptedException | IOException | RuntimeException | Error e) {
      failure = e;
    }
    filled.add(end);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // The last block is a marker.
  public int read(byte[] into, int offset, int most) {
    while (!current.hasRemaining()) {
      if (current == end) {
        return finish();
      }
      empty.add(current);
      for (int grown = Math.min(2 * blocks, BLOCKS); blocks < grown; blocks++) {
        empty.add(ByteBuffer.allocate(BLOCK_SIZE));
      }
      try {
        current = filled.take();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw Refusals.unreadable(new InterruptedIOException("the thread was interrupted"));
      }
    }
    int count = Math.min(most, current.remaining());
    current.get(into, offset, count);
    return count;
  }

  private int finish() {
    if (failure instanceof RuntimeException e) {
      throw e;
    }
    if (failure instanceof Error e) {
      throw e;
    }
    if (failure != null) {
      throw Refusals.unreadable(new IOException(failure));
    }
    return -1;
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
