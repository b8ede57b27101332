package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Model;
import dev.sinew.io.Recordings;
import dev.sinew.io.RigFiles;
import dev.sinew.limb.TwistSpread;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.tracking.Recording;
import dev.sinew.tracking.Replay;
import dev.sinew.tracking.Role;
import dev.sinew.tracking.Tracking;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "track", description = "Poses a character from recorded trackers, and adds the motion as a clip.")
final class TrackCommand extends Subcommand {
    @Parameters(paramLabel = "RECORDING", description = "A CSV file with the columns time,device,x,y,z,qx,qy,qz,qw.")
    @SuppressWarnings("NullAway.Init")
    private Path file;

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

    @Option(names = "--z-up", description = "The recording has Z up, not Y.")
    private boolean zUp;

    @Option(names = "--left-handed", description = "The recording's axes are left-handed, as Unity's and Unreal's are.")
    private boolean leftHanded;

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
    private ModelOutput to = new ModelOutput();

    @Override
    void run() {
        if (savedRig != null) {
            requireRigName(savedRig);
            if (Output.isSameFile(savedRig, file)) {
                throw wrongUsage(savedRig + " is the recording. Give --save-rig another name, as in me.rig.json.");
            }
        }
        Recording recording = read();
        Model model = openCharacter(character, rigFile);
        Path out = to.output.fileFor(character);
        Rig rig = rig(model);
        Replay replay = new Replay(recording, rig);
        calibrate(replay);
        report(recording, replay.roles());
        String name = String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
        Clip clip = terminal().progress("Tracking", progress -> replay.bake(name, fps, progress));
        writeWithNewClip(out, model, clip);
        if (savedRig != null) {
            recording.devices().forEach(device -> rig.target(device).clear());
            write(savedRig, unused -> RigFiles.text(RigDefinition.of(rig)).getBytes(StandardCharsets.UTF_8));
        }
    }

    private Recording read() {
        Recording written = Recordings.read(file), upright = zUp ? written.withZAsUp() : written;
        return leftHanded ? upright.withZReversed() : upright;
    }

    private Rig rig(Model model) {
        if (rigFile != null) {
            return RigFiles.read(rigFile).newRig(model.skeleton(), model.clips());
        }
        try {
            Humanoid body = Humanoid.detect(model.skeleton());
            Rig rig = new Rig(body);
            rig.add(Tracking.of(body));
            rig.add(TwistSpread.of(body));
            return rig;
        } catch (InputException e) {
            throw new InputException(character + ": " + e.getMessage(), e);
        }
    }

    private void calibrate(Replay replay) {
        if (height != null) {
            replay.tracking().height(height.floatValue()).openXr(true);
        }
        try {
            if (tPose != null) {
                replay.calibrate(tPose.floatValue());
            } else if (!replay.isCalibrated()) {
                terminal().out().printf(Locale.ROOT, "T-pose at %.2f s%n", replay.calibrate());
            }
        } catch (InputException e) {
            throw new InputException(
                    file + ": " + e.getMessage()
                            + ".\nGive its time with --t-pose, a saved --rig, or the user's --height."
                            + " For other axes, give --z-up or --left-handed.",
                    e);
        }
        if (replay.tracking().calibration().isEmpty() && height != null) {
            // How a body tracker is strapped on cannot be told from a height.
            for (Role role : Role.values()) {
                if (!List.of(Role.HEAD, Role.LEFT_HAND, Role.RIGHT_HAND).contains(role)) {
                    replay.tracking().device(role, null);
                }
            }
        }
    }

    private void report(Recording recording, Map<Role, String> roles) {
        if (!roles.containsKey(Role.HEAD) && !roles.containsKey(Role.HIPS)) {
            throw new InputException(file + ": none of the devices " + recording.devices() + " is known as the head."
                    + " Name them head, leftHand and rightHand, or calibrate with --t-pose.");
        }
        roles.forEach((role, device) -> terminal().print(String.format("%-10s  %s", role.key(), device)));
        for (String device : recording.devices()) {
            if (!roles.containsValue(device)) {
                terminal().warn(file, "\"" + device + "\" is left out: it was in no T-pose.");
            }
        }
    }
}
