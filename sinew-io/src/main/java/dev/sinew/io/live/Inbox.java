package dev.sinew.io.live;

import com.illposed.osc.OSCParser;
import com.illposed.osc.OSCSerializerAndParserBuilder;
import dev.sinew.io.format.DeviceNames;
import dev.sinew.tracking.Reading;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Sorts datagrams into {@link Feed}s: gives each reading its time, and counts what is late, repeated or unsound. */
final class Inbox {
    /** Further devices are left out. */
    static final int MAX_DEVICES = 64;
    /** Clocks of senders, and spellings of names, past which the oldest or all are forgotten. */
    private static final int MAX_CLOCKS = 48, MAX_SPELLINGS = 1024;
    /** The packets that a new one is compared with. */
    private static final int RECENT = 64;
    /**
     * In seconds: the same bytes within this time are a repeat. With no time in them, they may as well be a device that
     * lies still.
     */
    private static final double REPEAT_TIMED = 0.1, REPEAT_UNTIMED = 0.001;
    /** In seconds: the least between two readings of a device, which a recording's digits keep apart. */
    private static final double LEAST_STEP = 1e-5;

    /** A reading with its time in the session. {@code late} says that a later one has come already. */
    record Entry(Feed feed, double time, @Nullable Reading reading, boolean late) {}

    private enum Timing {
        TIME_MESSAGE,
        TIME_TAG
    }

    private record ClockKey(SocketAddress sender, Timing timing) {}

    private final OSCParser parser = new OSCSerializerAndParserBuilder().buildParser();
    private final Map<String, Feed> feeds = new LinkedHashMap<>();
    private final Map<String, String> keys = new HashMap<>();
    private final Map<ClockKey, SenderClock> clocks = new LinkedHashMap<>(16, 0.75f, true);
    private final long[] checksums = new long[RECENT];
    private final double[] arrivals = new double[RECENT];
    private final Predicate<String> wanted;
    private long packets, late, repeated, malformed, unknown, refused;
    private int devices, nextRecent;

    Inbox(Predicate<String> wanted) {
        this.wanted = wanted;
    }

    Collection<Feed> feeds() {
        return feeds.values();
    }

    /** The packet's readings, each feed's once. The caller {@linkplain Feed#advance advances} the feeds. */
    List<Entry> open(byte[] bytes, SocketAddress sender, double arrival) {
        packets++;
        VmcPacket packet = new VmcPacket(parser, bytes);
        malformed += packet.malformed ? 1 : 0;
        unknown += packet.unknown;
        boolean timed = !Double.isNaN(packet.time) || !Double.isNaN(packet.timeTag);
        if (!packet.samples.isEmpty() && isRepeat(bytes, arrival, timed ? REPEAT_TIMED : REPEAT_UNTIMED)) {
            repeated++;
            return List.of();
        }
        SenderClock clock = clocks.get(new ClockKey(sender, Timing.TIME_MESSAGE));
        double time = clock == null ? arrival : clock.latest();
        if (timed) {
            boolean byMessage = !Double.isNaN(packet.time);
            clock = clock(new ClockKey(sender, byMessage ? Timing.TIME_MESSAGE : Timing.TIME_TAG));
            time = clock.convert(byMessage ? packet.time : packet.timeTag, arrival);
        }
        List<Entry> entries = new ArrayList<>();
        for (Map.Entry<Feed, VmcPacket.Sample> each : byFeed(packet).entrySet()) {
            Feed feed = each.getKey();
            // A sender's time may come more seldom than its readings. In between, the arrivals tell.
            boolean stale = time <= feed.time && (!timed || (clock != null && time >= clock.latest()));
            double own =
                    stale ? Math.max(feed.time + LEAST_STEP, time + (clock == null ? 0 : clock.age(arrival))) : time;
            entries.add(new Entry(feed, own, each.getValue().reading(), own <= feed.time));
        }
        late += entries.stream().anyMatch(Entry::late) ? 1 : 0;
        return entries;
    }

    private boolean isRepeat(byte[] bytes, double arrival, double within) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        long checksum = crc.getValue() | (long) bytes.length << 32;
        for (int i = 0; i < RECENT; i++) {
            if (checksums[i] == checksum && arrival - arrivals[i] < within) {
                return true;
            }
        }
        checksums[nextRecent] = checksum;
        arrivals[nextRecent] = arrival;
        nextRecent = (nextRecent + 1) % RECENT;
        return false;
    }

    private SenderClock clock(ClockKey key) {
        SenderClock clock = clocks.computeIfAbsent(key, unused -> new SenderClock());
        if (clocks.size() > MAX_CLOCKS) {
            clocks.remove(clocks.keySet().iterator().next());
        }
        return clock;
    }

    private Map<Feed, VmcPacket.Sample> byFeed(VmcPacket packet) {
        Map<Feed, VmcPacket.Sample> samples = new LinkedHashMap<>();
        for (VmcPacket.Sample sample : packet.samples) {
            Feed feed = feed(sample.name());
            if (feed != null && (sample.unscaled() || !feed.unscaled)) {
                feed.unscaled = sample.unscaled();
                samples.put(feed, sample);
            }
        }
        return samples;
    }

    /** Null for a device that is not wanted, or is one too many. */
    private @Nullable Feed feed(String name) {
        if (keys.size() > MAX_SPELLINGS) {
            keys.clear();
        }
        String key = keys.computeIfAbsent(name, DeviceNames::key);
        Feed feed = feeds.get(key);
        boolean isBone = DeviceNames.isBone(name);
        if (feed != null || !(isBone || wanted.test(name))) {
            return feed;
        }
        if (!isBone && devices == MAX_DEVICES) {
            refused++;
            return null;
        }
        devices += isBone ? 0 : 1;
        return feeds.computeIfAbsent(key, unused -> new Feed(name));
    }

    /** {@code dropped} are the packets that never got this far. */
    LiveStatus.Counts counts(long dropped) {
        long lost =
                Math.round(feeds().stream().mapToDouble(Feed::missingPackets).sum());
        return new LiveStatus.Counts(
                packets + dropped, late, Math.max(0, lost), repeated, malformed, unknown, refused + dropped);
    }
}
