package dev.sinew.cli;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Model;
import dev.sinew.io.live.VmcSender;
import dev.sinew.skeleton.Pose;
import dev.sinew.tracking.Reading;
import dev.sinew.tracking.Recording;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "play", description = "Streams a clip's bones, or a recording's devices, as VMC in real time.")
final class PlayCommand extends Subcommand {
    private static final double CLIP_RATE = 60, MAX_RATE = 1000;
    /** In seconds: a held frame is repeated at least this often, so that no device drops out. */
    private static final double SLOWEST_STEP = 0.1;
    /** A recording whose devices rise above this is in centimetres, and above the next in millimetres. */
    private static final float CENTIMETRES_FROM = 30, MILLIMETRES_FROM = 500;

    @Parameters(
            paramLabel = "FILE",
            description = "A model with a clip, the word mannequin, or a recording of trackers.")
    private String file = MANNEQUIN;

    @Option(
            names = "--send",
            required = true,
            paramLabel = "HOST:PORT",
            converter = Addresses.HostAndPort.class,
            description = "The receiver.")
    @SuppressWarnings("NullAway.Init")
    private InetSocketAddress send;

    @Option(names = "--clip", paramLabel = "NAME", description = "The clip's name or index. Default: the first.")
    private @Nullable String clip;

    @Option(
            names = "--fps",
            paramLabel = "N",
            converter = Numbers.Positive.class,
            description = "Frames a second. Default: 60 for a clip, and a recording's own times.")
    private @Nullable Double fps;

    @Option(
            names = "--hold",
            paramLabel = "S",
            converter = Numbers.NotNegative.class,
            description = "Holds the first frame for this many seconds, as a T-pose must be.")
    private double hold;

    @Option(names = "--loop", description = "Repeats it until Ctrl+C.")
    private boolean loop;

    @Mixin
    private RecordingAxes axes = new RecordingAxes();

    /** Sends what the file has for one time, as the frame for another. */
    private interface Frames {
        void send(double timeInFile, double time);
    }

    @Override
    void run() {
        if (fps != null && fps > MAX_RATE) {
            throw wrongUsage("--fps is " + fps + "; it may be up to " + (int) MAX_RATE);
        }
        boolean isModel = file.equals(MANNEQUIN) || FileNames.isModel(FileNames.path(file));
        if (isModel ? axes.isGiven() : clip != null) {
            throw wrongUsage(isModel ? "--z-up and --left-handed are for recordings" : "a recording has no --clip");
        }
        try (VmcSender sender = VmcSender.to(send)) {
            if (isModel) {
                playClip(sender);
            } else {
                playRecording(sender);
            }
        }
    }

    private void playClip(VmcSender sender) {
        Model model = openCharacter(file, null);
        Clip played = model.clip(clip != null ? clip : "0");
        Humanoid.find(model.skeleton())
                .ifPresentOrElse(
                        sender::humanoid,
                        () -> terminal().warn(file, "it is no humanoid, so its joints go by their own names."));
        Pose pose = new Pose(model.skeleton());
        stream(evenly(played.duration()), (at, time) -> sender.send(played.sample((float) at, pose), time));
    }

    private void playRecording(VmcSender sender) {
        Recording recording = axes.read(FileNames.path(file), terminal());
        List<String> devices = recording.devices();
        float metres = metresPerUnit(recording);
        double[] times = fps != null
                ? evenly(recording.duration())
                : devices.stream()
                        .flatMap(device -> recording.times(device).stream())
                        .mapToDouble(time -> time)
                        .sorted()
                        .distinct()
                        .toArray();
        stream(times, (at, time) -> {
            Map<String, Reading> readings = new LinkedHashMap<>();
            for (String device : devices) {
                if (fps != null || at == 0 || Collections.binarySearch(recording.times(device), at) >= 0) {
                    recording
                            .reading(device, at)
                            .map(own -> new Reading(own.position().mul(metres, new Vector3f()), own.rotation()))
                            .ifPresent(reading -> readings.put(device, reading));
                }
            }
            sender.send(readings, time);
        });
    }

    private float metresPerUnit(Recording recording) {
        double highest = recording.devices().stream()
                .flatMap(device ->
                        recording.times(device).stream().flatMap(time -> recording.reading(device, time).stream()))
                .mapToDouble(reading -> reading.position().y())
                .max()
                .orElse(0);
        if (highest < CENTIMETRES_FROM) {
            return 1;
        }
        terminal()
                .warn(
                        file,
                        "by its heights it is in " + (highest < MILLIMETRES_FROM ? "centi" : "milli")
                                + "metres. It is sent in metres.");
        return highest < MILLIMETRES_FROM ? 0.01f : 0.001f;
    }

    private double[] evenly(float duration) {
        KeyTimes times = KeyTimes.spanning(duration, 1 / (fps != null ? fps : CLIP_RATE));
        return IntStream.range(0, times.count()).mapToDouble(times::time).toArray();
    }

    private void stream(double[] times, Frames frames) {
        double duration = times[times.length - 1];
        terminal()
                .print(String.format(
                        Locale.ROOT, "Playing %.2f s to %s:%d", duration, send.getHostString(), send.getPort()));
        // A change of rate would look like lost packets.
        double step = Math.max(1 / MAX_RATE, Math.min(SLOWEST_STEP, duration / Math.max(1, times.length - 1)));
        double from = 0;
        long start = System.nanoTime();
        for (; from < hold - step / 2; from += step) {
            sleepUntil(start, from);
            frames.send(0, from);
        }
        do {
            for (double time : times) {
                sleepUntil(start, from + time);
                frames.send(time, from + time);
            }
            from += duration + step;
        } while (loop && !Thread.currentThread().isInterrupted());
    }

    private static void sleepUntil(long start, double seconds) {
        long due = start + (long) (seconds * 1e9);
        while (due - System.nanoTime() > 0 && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(due - System.nanoTime());
        }
    }
}
