package dev.sinew.io.live;

import dev.sinew.InputException;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.format.FileErrors;
import dev.sinew.tracking.Reading;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.csv.CSVFormat;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Appends readings to a recording's file. A thread of its own puts them on the disk, in whole rows. */
final class RawRecorder {
    private static final long FLUSH_MILLISECONDS = 200;
    /** What is left free below a recording's limits, for the packet in hand: rows, their bytes, and seconds. */
    private static final int SPARE_ROWS = 200, SPARE_BYTES = 1 << 17, SPARE_SECONDS = 2;

    final Path file;

    private final FileChannel channel;
    private final ScheduledExecutorService flusher;
    private final StringBuilder waiting = new StringBuilder("time,device,x,y,z,qx,qy,qz,qw\n");
    private final Map<String, String> cells = new HashMap<>();
    /** By name: the times of the last rows, since a second reading for one of them would spoil the file. */
    private final Map<String, Deque<Long>> lastTimes = new HashMap<>();

    private double first = Double.NaN, last = Double.NaN;
    private long rows, bytes;
    private volatile @Nullable String failure;

    /** Makes the file, which must be a new one. */
    RawRecorder(Path file) {
        this.file = file;
        try {
            Path folder = file.toAbsolutePath().getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (FileAlreadyExistsException e) {
            throw new InputException(e.getFile() + " exists already, and a take is never written over a file", e);
        } catch (IOException e) {
            throw new InputException(file + ": cannot write: " + FileErrors.cause(e), e);
        }
        flusher = Executors.newSingleThreadScheduledExecutor(work -> LiveSession.daemon("sinew-live-record", work));
        var unused = flusher.scheduleWithFixedDelay(this::flush, 0, FLUSH_MILLISECONDS, TimeUnit.MILLISECONDS);
    }

    /** Why it takes no more rows; null while it does. */
    @Nullable
    String failure() {
        return failure;
    }

    double seconds() {
        return rows == 0 ? 0 : last - first;
    }

    boolean isEmpty() {
        return rows == 0;
    }

    void add(String name, double time, @Nullable Reading reading) {
        first = rows == 0 ? time : first;
        if (rows > SizeLimit.RECORDING_LINES.most() - SPARE_ROWS
                || bytes > SizeLimit.RECORDING_BYTES.most() - SPARE_BYTES
                || Math.abs(time - first) > SizeLimit.RECORDING_SECONDS.most() - SPARE_SECONDS) {
            failure = file + " is as long as a recording may be, so the take ends here";
        }
        long microseconds = Math.round(time * 1e6);
        if (failure != null || !isNew(name, microseconds)) {
            return;
        }
        StringBuilder row = new StringBuilder(
                        BigDecimal.valueOf(microseconds, 6).toPlainString())
                .append(',')
                .append(cells.computeIfAbsent(name, unused -> CSVFormat.RFC4180.format(name)));
        if (reading == null) {
            row.append(",,,,,,,");
        } else {
            Vector3fc p = reading.position();
            Quaternionfc q = reading.rotation();
            for (float number : new float[] {p.x(), p.y(), p.z(), q.x(), q.y(), q.z(), q.w()}) {
                // Adding 0 drops the sign of -0.
                row.append(',').append(number + 0f);
            }
        }
        last = rows++ == 0 ? time : Math.max(last, time);
        // A character of the name takes up to three bytes.
        bytes += row.length() + 1 + 2L * name.length();
        synchronized (waiting) {
            waiting.append(row).append('\n');
        }
    }

    private boolean isNew(String name, long microseconds) {
        Deque<Long> times = lastTimes.computeIfAbsent(name, unused -> new ArrayDeque<>());
        boolean isLate = !times.isEmpty() && microseconds <= times.getLast();
        if (isLate && times.contains(microseconds)) {
            return false;
        }
        if (isLate) {
            times.addFirst(microseconds);
        } else {
            times.addLast(microseconds);
        }
        // No packet is later than the clock's jump.
        while (times.getFirst() < times.getLast() - 2e6 * SenderClock.JUMP) {
            times.removeFirst();
        }
        return true;
    }

    private synchronized void flush() {
        ByteBuffer text;
        synchronized (waiting) {
            text = StandardCharsets.UTF_8.encode(waiting.toString());
            waiting.setLength(0);
            waiting.trimToSize();
        }
        try {
            if (text.hasRemaining()) {
                while (text.hasRemaining()) {
                    channel.write(text);
                }
                channel.force(false);
            }
        } catch (IOException e) {
            failure = file + ": cannot write: " + FileErrors.cause(e);
            flusher.shutdown();
        }
    }

    /** Writes the rest. A file with no readings is removed. */
    synchronized void close() {
        if (!flusher.isShutdown()) {
            flusher.shutdown();
            flush();
        }
        try {
            channel.close();
            if (isEmpty()) {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            failure = file + ": cannot write: " + FileErrors.cause(e);
        }
    }
}
