package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Model;
import dev.sinew.io.RigFiles;
import dev.sinew.limb.LimbIk;
import dev.sinew.motion.StarterRig;
import dev.sinew.rig.Component;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "rig", description = "Writes a ready humanoid rig file: targets, poles, components.")
final class RigCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = FILE_HELP)
    private String file = "";

    @Option(
            names = "--clip",
            paramLabel = "NAME",
            description = "Start the targets on this clip's first frame. Default: on the rest pose.")
    private @Nullable String clip;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "RIG",
            description = "The rig file to write, such as knight.rig.json.")
    @SuppressWarnings("NullAway.Init")
    private Path output;

    @Option(names = "--shape", description = "Also store the body's shape, so that a game needs no mesh for it.")
    private boolean shape;

    @Override
    void run() {
        requireRigName(output);
        Model model = open(file);
        Pose pose = new Pose(model.skeleton());
        if (clip != null) {
            model.clip(clip).sample(0, pose);
        }
        Humanoid body = detect(model);
        warnAboutBody(file, Optional.of(body));
        RigDefinition starter = StarterRig.forBaking(body, pose, model.clips());
        RigDefinition definition = shape ? withShape(starter, body) : starter;
        write(output, warnings -> RigFiles.text(definition).getBytes(StandardCharsets.UTF_8));
        explain(definition.newRig(model.skeleton()));
    }

    private RigDefinition withShape(RigDefinition starter, Humanoid body) {
        BodyShape fitted = BodyShape.of(body);
        if (!fitted.isFitted()) {
            throw new InputException(
                    file + ": it has no mesh that can be read, so no shape to store. Leave out --shape.");
        }
        Map<String, Object> data = new LinkedHashMap<>(starter.data());
        data.put("shape", RigDefinition.of(new Rig(body).shape(fitted)).data().get("shape"));
        return RigDefinition.of(file, data);
    }

    private void explain(Rig rig) {
        if (rig.component("leftLeg", LimbIk.class).weight() == 0) {
            terminal().out().println("""
                    As it stands, it changes nothing. This character is animated, so the gaze, limbs and fingers are left to
                    the clip: set a component's "weight" to 1, then move its target. The feet follow the "ground".""");
            return;
        }
        terminal().out().println("""
                As it stands, it changes nothing. This character has no motion, so the gaze and limbs are live: move a
                target and they follow. For fingers, set their "weight" to 1. To stand on another "ground", or to play a
                clip, set the legs' or all weights to 0.""");
        for (Component<?> component : rig.components()) {
            if (component instanceof LimbIk limb && limb.pole().isEmpty()) {
                terminal()
                        .out()
                        .println(
                                limb
                                        + " rests slightly bent the wrong way, and a pole would roll it. To steer it, give it a \"pole\".");
            }
        }
    }

    private Humanoid detect(Model model) {
        try {
            return Humanoid.detect(model.skeleton());
        } catch (InputException e) {
            throw e.at(file);
        }
    }
}
