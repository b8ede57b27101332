package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Model;
import dev.sinew.io.RigFiles;
import dev.sinew.io.live.BoneReplay;
import dev.sinew.io.live.LiveSession;
import dev.sinew.io.live.LiveStatus;
import dev.sinew.io.live.LiveTake;
import dev.sinew.io.live.VmcSender;
import dev.sinew.limb.TwistSpread;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.tracking.Recording;
import dev.sinew.tracking.Replay;
import dev.sinew.tracking.Role;
import dev.sinew.tracking.Tracking;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "track",
        description = "Poses a character from recorded or live trackers, and adds the motion as a clip.")
final class TrackCommand extends Subcommand {
    private static final List<Role> HEAD_AND_HANDS = List.of(Role.HEAD, Role.LEFT_HAND, Role.RIGHT_HAND);

    @Parameters(
            arity = "0..1",
            paramLabel = "RECORDING",
            description = "A CSV file with the columns time,device,x,y,z,qx,qy,qz,qw.")
    private @Nullable Path file;

    @Option(names = "--to", required = true, paramLabel = "CHARACTER", description = FILE_HELP)
    private String character = MANNEQUIN;

    @Option(
            names = "--t-pose",
            paramLabel = "S",
            converter = Numbers.NotNegative.class,
            description = "When the user holds a T-pose, in seconds from the start. Default: the first that is found.")
    private @Nullable Double tPose;

    @Option(
            names = "--height",
            paramLabel = "H",
            converter = Numbers.Positive.class,
            description = "The user's height in the recording's units, for a headset and controllers with no T-pose.")
    private @Nullable Double height;

    @Mixin
    private RecordingAxes axes = new RecordingAxes();

    @Option(names = "--ignore", paramLabel = "DEVICE", description = "Leaves out a device. It may be repeated.")
    private List<String> ignored = new ArrayList<>();

    @Option(
            names = "--use",
            paramLabel = "SOURCE",
            description =
                    "devices or bones, where a sender gives both. Default: the devices, once they are calibrated.")
    private LiveSession.Source source = LiveSession.Source.AUTO;

    @Option(
            names = "--jitter",
            paramLabel = "D",
            converter = Numbers.NotNegative.class,
            description = "The farthest that the filter may move a reading. Default: 0.01 live, and 0 for a recording.")
    private @Nullable Double jitter;

    @Option(names = "--rig", paramLabel = "RIG", description = "A rig file to run, such as --save-rig writes.")
    private @Nullable Path rigFile;

    @Option(
            names = "--save-rig",
            paramLabel = "RIG",
            description = "Also writes the roles and calibration as a rig file.")
    private @Nullable Path savedRig;

    @Option(
            names = "--fps",
            paramLabel = "N",
            converter = Numbers.Positive.class,
            description = "Keys a second. Default: 30.")
    private double fps = 30;

    @Mixin
    private ListenOptions listen = new ListenOptions();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            converter = Output.ForModels.class,
            description = Output.MODEL_HELP + " With --listen it may be left out.")
    private @Nullable Output output;

    @Override
    void run() {
        checkUsage();
        if (listen.port != null) {
            trackLive(listen.port);
        } else if (file != null && output != null) {
            trackRecording(file, output);
        }
    }

    private void checkUsage() {
        if ((file == null) == (listen.port == null)) {
            throw wrongUsage("give either a RECORDING or --listen PORT");
        }
        if (file != null && listen.hasAny()) {
            throw wrongUsage("--bind, --send, --duration and --raw need --listen. To send a file, use sinew play");
        }
        if (file == null && (tPose != null || axes.isGiven())) {
            throw wrongUsage("--t-pose, --z-up and --left-handed are for recordings, and not for --listen");
        }
        if (file != null && output == null) {
            throw wrongUsage("Missing required option: '--output=OUT'");
        }
        if (listen.raw != null && FileNames.isModel(listen.raw)) {
            throw wrongUsage(listen.raw + " is a name for a model. The raw take is a table: name it as in take.csv.");
        }
        if (listen.send != null
                && listen.port != null
                && listen.send.getPort() == listen.port
                && !listen.send.isUnresolved()
                && listen.send.getAddress().isLoopbackAddress()) {
            throw wrongUsage("--send is the port of --listen, so the poses would come back in. Give the receiver's");
        }
        if (savedRig != null) {
            requireRigName(savedRig);
            if (file != null ? Output.isSameFile(savedRig, file) : savedRig.equals(listen.raw)) {
                throw wrongUsage(savedRig + " is the recording. Give --save-rig another name, as in me.rig.json.");
            }
        }
    }

    private boolean isWanted(String device) {
        return ignored.stream().noneMatch(device::equalsIgnoreCase);
    }

    private Rig rig(Model model, List<String> devices) {
        Rig rig = rigFile != null
                ? Replay.withBody(RigFiles.read(rigFile).newRig(model.skeleton(), model.clips()), devices)
                : defaultRig(model);
        if (height != null) {
            tracking(rig)
                    .orElseThrow(() -> wrongUsage("--height is for a whole body, and " + rigFile + " tracks none"))
                    .height(height.floatValue())
                    .openXr(true);
        }
        return rig;
    }

    private Rig defaultRig(Model model) {
        try {
            Humanoid body = Humanoid.detect(model.skeleton());
            Rig rig = new Rig(body);
            rig.add(Tracking.of(body));
            rig.add(TwistSpread.of(body));
            return rig;
        } catch (InputException e) {
            throw new InputException(
                    character + ": " + e.getMessage()
                            + " For another creature, give a --rig whose bends follow the devices.",
                    e);
        }
    }

    private static Optional<Tracking> tracking(Rig rig) {
        return rig.components().stream()
                .filter(Tracking.class::isInstance)
                .map(Tracking.class::cast)
                .findFirst();
    }

    /** How a body tracker is strapped on cannot be told from a height. */
    private boolean isHeightAlone(Rig rig) {
        return height != null && tracking(rig).flatMap(Tracking::calibration).isEmpty();
    }

    private static String stem(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    }

    private void trackRecording(Path file, Output output) {
        Recording recording = axes.read(file, terminal());
        for (String name : ignored) {
            if (recording.devices().stream().noneMatch(name::equalsIgnoreCase)) {
                throw new InputException(
                        file + ": it has no device \"" + name + "\" to ignore. It has " + recording.devices());
            }
        }
        Model model = openCharacter(character, rigFile);
        Path out = output.fileFor(character);
        Rig rig = rig(model, recording.devices());
        Replay replay = replay(file, recording, rig);
        Clip clip = terminal()
                .progress(
                        "Tracking",
                        progress -> replay != null
                                ? replay.bake(stem(file), fps, progress)
                                : new BoneReplay(recording, rig(model, List.of())).bake(stem(file), fps, progress));
        writeWithNewClip(out, model, clip);
        saveRig(replay != null ? replay.calibratedRig() : rig);
    }

    /** The calibrated devices, or null where the recording's bones are to be used. */
    private @Nullable Replay replay(Path file, Recording recording, Rig rig) {
        Predicate<String> isDevice = name -> !BoneReplay.isBone(name) && isWanted(name);
        boolean bonesWillDo = source != LiveSession.Source.DEVICES
                && recording.devices().stream().anyMatch(BoneReplay::isBone);
        if (bonesWillDo
                && (source == LiveSession.Source.BONES
                        || recording.devices().stream().noneMatch(isDevice))) {
            return null;
        }
        if (source == LiveSession.Source.BONES || recording.devices().stream().noneMatch(isDevice)) {
            throw new InputException(
                    file + ": it has no " + (source == LiveSession.Source.BONES ? "bones" : "devices") + " to use");
        }
        Recording devices = recording.withOnly(isDevice);
        Replay replay = Replay.of(jitter == null ? devices : devices.withoutJitter(jitter.floatValue()), rig);
        try {
            if (tPose != null) {
                replay.calibrateAt(tPose.floatValue());
            } else if (!replay.isCalibrated()) {
                String what = tracking(rig).isPresent() ? "T-pose" : "Calibrated";
                terminal().out().printf(Locale.ROOT, "%s at %.2f s%n", what, replay.calibrate());
            }
        } catch (InputException e) {
            if (bonesWillDo && tPose == null) {
                return null;
            }
            throw new InputException(
                    file + ": " + e.getMessage()
                            + ". Give its time with --t-pose, a saved --rig, or the user's --height."
                            + " For other axes, give --z-up or --left-handed.",
                    e);
        }
        if (isHeightAlone(rig)) {
            Stream.of(Role.values())
                    .filter(role -> !HEAD_AND_HANDS.contains(role))
                    .forEach(role -> replay.tracking().device(role, null));
        }
        report(file, devices.devices(), replay, tracking(rig).isPresent());
        return replay;
    }

    private void report(Path file, List<String> devices, Replay replay, boolean wholeBody) {
        Map<Role, String> roles = replay.roles();
        if (wholeBody && !roles.containsKey(Role.HEAD) && !roles.containsKey(Role.HIPS)) {
            throw new InputException(file + ": none of the devices " + devices + " is known as the head."
                    + " Name them head, leftHand and rightHand, or calibrate with --t-pose.");
        }
        if (devices.stream().noneMatch(replay::isUsed)) {
            throw new InputException(rigFile + ": no component follows any of the devices " + devices
                    + ". Name a target as a device, or as a role such as head.");
        }
        roles.forEach((role, device) -> terminal().print(roleLine(role, device)));
        for (String device : devices) {
            if (!replay.isUsed(device) && !roles.containsValue(device)) {
                terminal()
                        .warn(
                                file,
                                "\"" + device + "\" is left out: "
                                        + (wholeBody ? "it was in no T-pose." : "no component follows it."));
            }
        }
    }

    static String roleLine(Role role, String device) {
        return String.format("%-10s  %s", role.key(), device);
    }

    private void saveRig(Rig rig) {
        if (savedRig != null) {
            write(savedRig, unused -> RigFiles.text(RigDefinition.of(rig)).getBytes(StandardCharsets.UTF_8));
        }
    }

    private void trackLive(int port) {
        Model model = openCharacter(character, rigFile);
        Path out = output == null ? null : output.fileFor(character);
        Path raw = listen.raw != null || out == null ? listen.raw : freeName(out);
        Rig rig = rig(model, List.of());
        LiveSession.Options options = options(port, isHeightAlone(rig));
        if (raw != null) {
            options.record(raw);
        }
        untilStopped(signal -> {
            try (VmcSender sender = sender(rig, options);
                    LiveSession session = options.start(rig)) {
                watch(session, raw, signal);
                LiveTake take = session.stopRecording().orElse(null);
                if (take != null) {
                    terminal().print("Wrote " + take.file());
                }
                saveRig(session.calibratedRig());
                if (take != null && out != null) {
                    writeWithNewClip(
                            out,
                            model,
                            terminal().progress("Tracking", progress -> take.bake(stem(out), fps, progress)));
                }
            }
        });
    }

    /** Beside the result, and never the name of an earlier take. */
    private static Path freeName(Path out) {
        Path raw = out.resolveSibling(stem(out) + ".csv");
        for (int number = 2; Files.exists(raw); number++) {
            raw = out.resolveSibling(stem(out) + "-" + number + ".csv");
        }
        return raw;
    }

    private LiveSession.Options options(int port, boolean headAndHandsOnly) {
        LiveSession.Options options = LiveSession.on(port)
                .source(source)
                .devices(name -> isWanted(name)
                        && (!headAndHandsOnly
                                || Role.named(name)
                                        .map(HEAD_AND_HANDS::contains)
                                        .orElse(true)));
        if (listen.bind != null) {
            options.bind(listen.bind);
        }
        return jitter == null ? options : options.jitter(jitter.floatValue());
    }

    private @Nullable VmcSender sender(Rig rig, LiveSession.Options options) {
        if (listen.send == null) {
            return null;
        }
        VmcSender sender = VmcSender.to(listen.send);
        rig.humanoid().or(() -> Humanoid.find(rig.skeleton())).ifPresent(sender::humanoid);
        options.forward(sender);
        return sender;
    }

    private void watch(LiveSession session, @Nullable Path raw, StopSignal signal) {
        String address = session.address().getAddress().getHostAddress() + ":"
                + session.address().getPort();
        terminal()
                .print("Listening on " + address + (raw == null ? "" : ", and saving to " + raw)
                        + ". Stop with Ctrl+C.");
        LiveMonitor monitor = new LiveMonitor(session, terminal());
        monitor.watch(signal, listen.duration != null ? listen.duration : Double.POSITIVE_INFINITY, raw != null);
        session.stopListening();
        LiveStatus status = session.status();
        terminal().print(LiveMonitor.counts(status.counts()));
        if (status.state() == LiveStatus.State.LISTENING) {
            throw new InputException("no poses came to " + address + ". Point the sender at that port"
                    + (listen.bind == null ? "; for one on another machine, give --bind." : "."));
        }
    }
}
