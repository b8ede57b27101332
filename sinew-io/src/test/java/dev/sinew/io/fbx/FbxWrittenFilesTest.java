package dev.sinew.io.fbx;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.ModelRetargeter;
import dev.sinew.io.Models;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.NodeJudges;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Has three.js read the FBX that Sinew writes from each kind of file. */
public class FbxWrittenFilesTest {
    private static final int MOST_CLIPS = 3;

    @TempDir
    Path folder;

    @Test
    void theMannequinHasItsJointsInPlace() {
        check(List.of(Mannequin.model()));
    }

    @Test
    @Slow
    void filesFromGltfBvhAndFbxHaveTheirJointsInPlace() {
        List<Model> models = new ArrayList<>(RealData.all().stream()
                .filter(file -> !file.toString().matches("(?i).*draco.*"))
                .map(Models::read)
                .toList());
        Model walk = Models.read(RealData.file("fbx/characters/pab_crackhead.fbx"));
        for (String name : List.of("pab_arnaud", "maya_kenney_character_7700_binary")) {
            ModelRetargeter onto = ModelRetargeter.onto(Models.read(RealData.file("fbx/characters/" + name + ".fbx")));
            models.add(onto.model(onto.retarget(walk), "out.fbx"));
        }
        check(models);
    }

    private void check(List<Model> models) {
        List<Path> files = new ArrayList<>();
        for (Model model : models) {
            Path fbx = folder.resolve(model.name() + ".fbx"), json = folder.resolve(model.name() + ".json");
            Models.write(model, fbx);
            writeSamples(model, json);
            files.addAll(List.of(fbx, json));
        }
        List<Double> shares = NodeJudges.fbxErrors(files);
        SoftAssertions softly = new SoftAssertions();
        for (int i = 0; i < models.size(); i++) {
            softly.assertThat(shares.get(i)).as(models.get(i).name()).isBetween(0.0, 1e-3);
        }
        softly.assertAll();
    }

    /** The rest pose, and five keys of each of the last clips. */
    public static void writeSamples(Model model, Path file) {
        JsonMapper mapper = new JsonMapper();
        ObjectNode json = mapper.createObjectNode();
        ArrayNode samples = json.putArray("samples");
        putNodes(samples.addObject().putNull("clip").put("time", 0), new Pose(model.skeleton()));
        for (Clip clip : model.clips()
                .subList(
                        Math.max(0, model.clips().size() - MOST_CLIPS),
                        model.clips().size())) {
            KeyTimes keys = clip.tracks().stream()
                    .map(track -> track.curve().times())
                    .max(Comparator.comparingInt(KeyTimes::count))
                    .orElse(KeyTimes.of(0));
            for (int quarter = 0; quarter <= 4; quarter++) {
                float time = keys.time((keys.count() - 1) * quarter / 4);
                putNodes(
                        samples.addObject().put("clip", clip.name()).put("time", time),
                        clip.sample(time, new Pose(model.skeleton())));
            }
        }
        mapper.writeValue(file, json);
    }

    private static void putNodes(ObjectNode sample, Pose pose) {
        ObjectNode nodes = sample.putObject("nodes");
        for (int joint = 0; joint < pose.skeleton().jointCount(); joint++) {
            String name = pose.skeleton().name(joint);
            if (!name.isEmpty() && pose.skeleton().find(name).size() == 1) {
                Vector3f position = pose.modelPosition(joint, new Vector3f());
                nodes.putArray(name).add(position.x).add(position.y).add(position.z);
            }
        }
    }
}
