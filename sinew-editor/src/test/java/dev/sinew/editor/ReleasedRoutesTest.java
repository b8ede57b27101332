package dev.sinew.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.skeleton.Pose;
import java.io.ByteArrayInputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Requests as the page of 0.1.0 made them. Today's page sends none of these, so no browser test covers them. */
class ReleasedRoutesTest {
    private static final Model MANNEQUIN = Mannequin.model();
    private static final int HEAD = MANNEQUIN.skeleton().joint("head");
    private static final Quaternionf TURNED = new Quaternionf(0, 0.6f, 0, 0.8f);
    private static final String HAND_ON_A_POINT = """
            { "components": [{ "type": "limb", "tip": "leftHand", "target": [0.2, 1.1, 0.3] }] }""";

    private static Editor editor;
    private static String work;

    @BeforeAll
    static void start() throws Exception {
        editor = Editor.start(null, null, 0);
        work = """
                { "model": "%s", "rig": %s, "groundModel": null, "clip": 0, "fps": null, "duration": 1.5,
                  "boneKeys": [{ "clip": 0, "time": 0.5, "joints": { "%d": [0, 0.6, 0, 0.8] } }] }""".formatted(upload(MANNEQUIN, "figure.glb"), HAND_ON_A_POINT, HEAD);
    }

    @AfterAll
    static void stop() {
        editor.close();
    }

    @Test
    void anExportHasTheLengthTheBoneKeysAndTheRig() throws Exception {
        Clip baked = model(post("api/export?name=a.glb", work.getBytes(UTF_8)))
                .clips()
                .get(0);
        Pose pose = baked.sample(0.5f, new Pose(baked.skeleton()));
        assertThat(baked.duration()).isEqualTo(1.5f);
        assertHeadIsTurned(pose);
        assertHandIsOnThePoint(pose);
    }

    @Test
    void retargetingAddsTheMotionAfterTheKeyedClips() throws Exception {
        String motion = upload(MANNEQUIN.withOnlyClip(MANNEQUIN.clipIndex("walk")), "stroll.bvh");
        HttpResponse<byte[]> answer = post("api/retarget?name=a.glb&motion=" + motion, work.getBytes(UTF_8));
        Model result = model(answer);
        int own = MANNEQUIN.clips().size();
        assertThat(answer.headers().firstValue("Sinew-First-Clip")).hasValue(String.valueOf(own));
        assertThat(result.clips().get(own).name()).isEqualTo("stroll");
        assertHeadIsTurned(result.clips().get(0).sample(0.5f, new Pose(result.skeleton())));
    }

    @Test
    void keyIkAnswersWithWholeLocalTransforms() throws Exception {
        String request = "{ \"work\": " + work + ", \"time\": 0.5, \"index\": 0 }";
        Pose pose = MANNEQUIN.clips().get(0).sample(0.5f, new Pose(MANNEQUIN.skeleton()));
        json(post("api/tools/keyIk", request.getBytes(UTF_8))).properties().forEach(entry -> {
            int joint = Integer.parseInt(entry.getKey());
            for (int i = 0; i < Pose.STRIDE; i++) {
                pose.locals()[joint * Pose.STRIDE + i] =
                        (float) entry.getValue().get(i).asDouble();
            }
            pose.changed(joint);
        });
        assertHandIsOnThePoint(pose);
    }

    private static void assertHeadIsTurned(Pose pose) {
        Quaternionf head = pose.rotation(pose.skeleton().joint("head"), new Quaternionf());
        assertThat(Math.abs(head.dot(TURNED))).isGreaterThan(0.99999f);
    }

    private static void assertHandIsOnThePoint(Pose pose) {
        Vector3f hand = pose.modelPosition(pose.skeleton().joint("leftHand"), new Vector3f());
        assertThat(hand.distance(0.2f, 1.1f, 0.3f)).isLessThan(1e-4f);
    }

    private static String upload(Model model, String name) throws Exception {
        return json(post("api/models?name=" + name, Models.bytes(model, name)))
                .get("id")
                .asString();
    }

    private static Model model(HttpResponse<byte[]> answer) {
        return Models.read(new ByteArrayInputStream(answer.body()), "a.glb");
    }

    private static JsonNode json(HttpResponse<byte[]> answer) {
        return new JsonMapper().readTree(answer.body());
    }

    private static HttpResponse<byte[]> post(String path, byte[] body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(editor.address().resolve(path))
                .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        HttpResponse<byte[]> answer = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofByteArray());
        assertThat(answer.statusCode())
                .as(() -> new String(answer.body(), UTF_8))
                .isEqualTo(200);
        return answer;
    }
}
