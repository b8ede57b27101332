package dev.sinew.cli;

import dev.sinew.io.live.LiveSession;
import dev.sinew.io.live.LiveStatus;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Tells the user how a live session is doing, until it is time to stop. */
final class LiveMonitor {
    /** In seconds: between two looks at the session, and between two lines with its rate. */
    private static final double LOOK_STEP = 0.05, FIRST_REPORT = 1, REPORT_STEP = 5;
    /** In seconds: with a duration, the least that is waited for the first reading. */
    private static final double PATIENCE = 10;

    private final LiveSession session;
    private final Terminal terminal;
    private final Map<String, Boolean> tracked = new HashMap<>();
    private LiveStatus.State state = LiveStatus.State.LISTENING;
    private String problem = "";

    LiveMonitor(LiveSession session, Terminal terminal) {
        this.session = session;
        this.terminal = terminal;
    }

    /** Returns at the signal, {@code duration} seconds after the first reading, or when a take can hold no more. */
    void watch(StopSignal signal, double duration, boolean recording) {
        long start = System.nanoTime();
        double end = Math.max(duration, PATIENCE), report = REPORT_STEP, now = 0;
        while (now < end && !signal.await(Math.min(LOOK_STEP, end - now))) {
            now = (System.nanoTime() - start) * 1e-9;
            LiveStatus status = session.status();
            if (state == LiveStatus.State.LISTENING && status.state() != state) {
                end = now + duration;
                report = now + FIRST_REPORT;
            }
            showChanges(status);
            if (now >= report) {
                report = now + REPORT_STEP;
                terminal.print(summary(status));
            }
            if (recording && !status.isRecording()) {
                return;
            }
        }
    }

    void showChanges(LiveStatus status) {
        for (LiveStatus.Device device : status.devices()) {
            boolean now = device.reading().isPresent();
            Boolean before = tracked.put(device.name(), now);
            if (before == null || before != now) {
                terminal.print("Device " + device.name() + (!now ? " is lost" : before == null ? "" : " is back"));
            }
        }
        if (status.state() != state) {
            state = status.state();
            terminal.print(
                    switch (state) {
                        case LISTENING -> "Listening";
                        case AWAITING_T_POSE ->
                            "Hold a T-pose: stand upright, with both arms straight out to the sides";
                        case TRACKING -> "Calibrated";
                        case RETARGETING -> "Retargeting the sender's bones";
                    });
            status.devices().stream()
                    .filter(device ->
                            state == LiveStatus.State.TRACKING && device.role().isPresent())
                    .sorted(Comparator.comparing(device -> device.role().orElseThrow()))
                    .forEach(device ->
                            terminal.print(TrackCommand.roleLine(device.role().orElseThrow(), device.name())));
        }
        // A message that differs only in a device's place is not worth another line.
        String kind = status.problem().orElse("").replaceAll("\\(.*\\)", "");
        if (!kind.equals(problem)) {
            problem = kind;
            status.problem().ifPresent(text -> terminal.warn("live", text));
        }
    }

    private static String summary(LiveStatus status) {
        long devices = status.devices().stream()
                .filter(device -> device.reading().isPresent())
                .count();
        double rate = status.devices().stream()
                .mapToDouble(LiveStatus.Device::rate)
                .max()
                .orElse(0);
        String heard = status.state() == LiveStatus.State.RETARGETING
                ? String.format(Locale.ROOT, "%d bones at %.0f Hz", status.bones(), status.rate())
                : String.format(Locale.ROOT, "%d devices at %.0f Hz", devices, rate);
        return heard + "; " + counts(status.counts());
    }

    static String counts(LiveStatus.Counts counts) {
        return String.format(
                Locale.ROOT,
                "%d packets: %d late, %d lost, %d repeated, %d malformed, %d unknown, %d refused",
                counts.packets(),
                counts.late(),
                counts.lost(),
                counts.repeated(),
                counts.malformed(),
                counts.unknown(),
                counts.refused());
    }
}
