package dev.sinew.io.live;

import dev.sinew.InputException;
import dev.sinew.io.format.DeviceNames;
import dev.sinew.io.format.ZeroedRows;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.tracking.LiveTracking;
import dev.sinew.tracking.Reading;
import dev.sinew.tracking.Recording;
import dev.sinew.tracking.Replay;
import dev.sinew.tracking.Role;
import java.net.SocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@link LiveSession} without its socket, threads and clock: packets in, and poses and rows out. */
final class Capture {
    /** In seconds: a frame that some feed has not reported for is solved after this long with no packet. */
    static final double FRAME_GAP = 0.0015;

    final LiveTracking tracking;

    private final LiveSession.Options options;
    private final Inbox inbox;
    /** As it was before any device drove it. */
    private final Rig undriven;

    private final Pose pose;
    private @Nullable BoneRetargeter body;
    private @Nullable RawRecorder recorder;
    private @Nullable String problem;
    private final Feed solved = new Feed("poses");
    private double deviceTime = Double.NaN, boneTime = Double.NaN, firstTime = Double.NaN, lastArrival;
    private boolean hasDevices, hasBones, pending;
    private long frames;

    Capture(Rig rig, LiveSession.Options options) {
        this.options = options;
        undriven = rig.copy();
        tracking = new LiveTracking(rig.copy()).jitter(options.jitter);
        inbox = new Inbox(options.devices);
        pose = new Pose(rig.skeleton());
    }

    Pose pose() {
        return pose;
    }

    /** Whether readings wait for the rest of their frame. */
    boolean isPending() {
        return pending;
    }

    void receive(byte[] bytes, SocketAddress sender, double arrival) {
        List<Inbox.Entry> entries = inbox.open(bytes, sender, arrival);
        if (entries.stream().anyMatch(entry -> !entry.late() && entry.feed().pending)) {
            solve();
        }
        lastArrival = arrival;
        for (Inbox.Entry entry : entries) {
            Feed feed = entry.feed();
            if (feed.isBone
                    ? options.source == LiveSession.Source.DEVICES
                    : options.source == LiveSession.Source.BONES) {
                continue;
            }
            if (recorder != null) {
                recorder.add(feed.name, entry.time(), entry.reading());
            }
            if (entry.late()) {
                feed.cameLate();
            } else {
                feed.advance(
                        entry.time(),
                        arrival,
                        isZeroed(feed, entry.reading()) ? null : entry.reading(),
                        entries.size());
                firstTime = Double.isNaN(firstTime) ? entry.time() : firstTime;
                hasBones |= feed.isBone && !feed.name.equals(Vmc.ROOT_NAME);
                hasDevices |= !feed.isBone;
                pending = feed.pending = true;
            }
        }
        boolean bones = usesBones();
        if (inbox.feeds().stream().allMatch(feed -> feed.pending || feed.isBone != bones || feed.isSilent(arrival))) {
            solve();
        }
    }

    /** A lost device may report zeros. One that senses rotation alone is at the origin anyway. */
    private static boolean isZeroed(Feed feed, @Nullable Reading reading) {
        return !feed.isBone
                && reading != null
                && ZeroedRows.isZero(reading)
                && (feed.reading == null || feed.reading.position().lengthSquared() > 0);
    }

    /** A sender of both is followed by its bones until its devices are calibrated. */
    private boolean usesBones() {
        return hasBones && !(hasDevices && tracking.isCalibrated());
    }

    /** Solves what is pending. */
    void solve() {
        if (!pending) {
            return;
        }
        pending = false;
        double newDevices = Double.NEGATIVE_INFINITY, newBones = Double.NEGATIVE_INFINITY;
        for (Feed feed : inbox.feeds()) {
            if (feed.isBone) {
                newBones = feed.pending ? Math.max(newBones, feed.time) : newBones;
            } else if (feed.pending) {
                newDevices = Math.max(newDevices, feed.time);
                tracking.read(feed.name, feed.time, feed.reading);
            } else if (feed.reading != null && feed.isSilent(lastArrival)) {
                feed.reading = null;
                tracking.read(feed.name, feed.time, null);
            }
            feed.pending = false;
        }
        if (Double.isFinite(newDevices)) {
            tracking.solve(step(deviceTime, newDevices), usesBones() ? new Pose(pose.skeleton()) : pose);
            deviceTime = newDevices < deviceTime ? deviceTime : newDevices;
            if (!usesBones() && tracking.isCalibrated()) {
                deliver(deviceTime);
            }
        }
        if (Double.isFinite(newBones) && usesBones()) {
            retarget(newBones);
        }
    }

    private static float step(double from, double to) {
        return to > from ? (float) (to - from) : 0;
    }

    private void retarget(double time) {
        try {
            if (body == null) {
                body = new BoneRetargeter(undriven.copy());
            }
            for (Feed feed : inbox.feeds()) {
                if (feed.isBone && feed.reading != null) {
                    body.read(feed.name, feed.reading);
                }
            }
            body.solve(step(boneTime, time), pose);
        } catch (InputException e) {
            problem = e.getMessage();
            return;
        }
        problem = null;
        boneTime = time < boneTime ? boneTime : time;
        deliver(boneTime);
    }

    private void deliver(double time) {
        frames++;
        if (time > solved.time) {
            solved.advance(time, lastArrival, null, 1);
        }
        if (options.sender != null) {
            try {
                options.sender.send(pose, time - firstTime, !usesBones());
            } catch (InputException e) {
                problem = e.getMessage();
            }
        }
        options.listener.accept(pose, time - firstTime);
    }

    void record(Path file) {
        if (recorder != null) {
            throw new IllegalStateException("a take is being recorded already, to " + recorder.file);
        }
        recorder = new RawRecorder(file);
    }

    /** Empty if nothing was recorded. */
    Optional<LiveTake> stopRecording() {
        RawRecorder ended = recorder;
        recorder = null;
        if (ended == null) {
            return Optional.empty();
        }
        ended.close();
        return ended.isEmpty() ? Optional.empty() : Optional.of(new LiveTake(ended.file, ended.seconds(), baker()));
    }

    private LiveTake.Baker baker() {
        if (usesBones()) {
            Rig rig = undriven.copy();
            return (recording, name, fps, progress) -> new BoneReplay(recording, rig.copy()).bake(name, fps, progress);
        }
        Function<Recording, Replay> replays = tracking.replays();
        return (recording, name, fps, progress) -> {
            Replay replay = replays.apply(recording.withOnly(device -> !DeviceNames.isBone(device)));
            if (!replay.isCalibrated()) {
                replay.calibrate();
            }
            return replay.bake(name, fps, progress);
        };
    }

    LiveStatus status(double now, long dropped) {
        Map<String, Role> roles = new HashMap<>();
        tracking.roles().forEach((role, name) -> roles.put(name, role));
        List<LiveStatus.Device> devices = inbox.feeds().stream()
                .filter(feed -> !feed.isBone && hasDevices)
                .map(feed -> new LiveStatus.Device(
                        feed.name,
                        Optional.ofNullable(roles.get(feed.name)),
                        Optional.ofNullable(feed.isSilent(now) ? null : feed.reading),
                        feed.isSilent(now) ? 0 : feed.rate()))
                .toList();
        long bones = inbox.feeds().stream()
                .filter(feed -> feed.isBone && feed.reading != null && !feed.name.equals(Vmc.ROOT_NAME))
                .count();
        String ended = recorder == null ? null : recorder.failure();
        return new LiveStatus(
                state(),
                devices,
                (int) bones,
                frames,
                solved.isSilent(now) ? 0 : solved.rate(),
                recorder != null && ended == null,
                recorder == null ? 0 : recorder.seconds(),
                inbox.counts(dropped),
                Optional.ofNullable(ended != null ? ended : problem)
                        .or(() -> usesBones() ? Optional.empty() : tracking.problem()));
    }

    private LiveStatus.State state() {
        if (usesBones()) {
            return LiveStatus.State.RETARGETING;
        }
        if (!hasDevices) {
            return LiveStatus.State.LISTENING;
        }
        return tracking.isAwaitingTPose() ? LiveStatus.State.AWAITING_T_POSE : LiveStatus.State.TRACKING;
    }

    void fail(RuntimeException e) {
        problem = e instanceof InputException ? e.getMessage() : "internal error: " + e;
    }
}
