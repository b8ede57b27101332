package dev.sinew.editor.scene;

import dev.sinew.clip.Clip;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.RigFiles;
import dev.sinew.io.internal.DemoScene;
import dev.sinew.motion.Baker;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The list of scenes. Their rigs are the rig files beside this class. */
public final class Scenes {
    private static final int MANNEQUIN_WALK = 1;
    private static final int MANNEQUIN_CLIPS = 2;

    /** A clip that a scene adds to its model: a "dance" or a "walk", with the settings that differ from the usual. */
    public record Generated(String kind, Map<String, Float> settings) {}

    private static final Map<String, Generated> GENERATED =
            Map.of("dancer", new Generated("dance", Map.of()), "walker", new Generated("walk", Map.of()));

    private static final List<Scene> ALL = List.of(
            new Scene(
                    new Scene.Card(
                            "rifle",
                            "Rifle on rough ground",
                            "Both hands on a prop, planted feet and a gaze, over a walk",
                            "gaze",
                            true),
                    Rifle::onMannequin,
                    () -> onRoughGround(rig("rifle")),
                    MANNEQUIN_WALK,
                    8f),
            new Scene(
                    new Scene.Card(
                            "course",
                            "Stairs and a ferry",
                            "A level walk, planned onto treads, down a slope and across a moving platform",
                            "",
                            true),
                    Mannequin::model,
                    () -> onCourse(rig("course")),
                    MANNEQUIN_WALK,
                    10.5f),
            still(
                    "body",
                    "Full-body drag",
                    "Pull a hand, and the whole body follows",
                    "rightHandTarget",
                    Mannequin::model),
            still(
                    "aim",
                    "2D aim",
                    "An arm that follows its target, with a safe zone and an optimal distance",
                    "crosshair",
                    Figures::gunner),
            still("aiming", "Aiming a rifle", "The spine aims a rifle and keeps it level", "enemy", Rifle::onMannequin),
            still(
                    "spline",
                    "Tail along a curve",
                    "Three targets lay a chain along a spline",
                    "tailEnd",
                    Figures::lizard),
            new Scene(
                    new Scene.Card(
                            "spring",
                            "Swinging tail",
                            "A tail and a neck lag behind a darting body, swing and settle",
                            "",
                            true),
                    Figures::lizard,
                    () -> rig("spring"),
                    0,
                    6f),
            still("tail", "Bending tail", "One target bends and twists a whole chain", "tailTarget", Figures::lizard),
            new Scene(
                    new Scene.Card(
                            "dancer",
                            "Dancer",
                            "A generated dance on pinned feet, with a gaze and fingers on top",
                            "",
                            true),
                    Mannequin::model,
                    () -> rig("dancer"),
                    MANNEQUIN_CLIPS,
                    null),
            new Scene(
                    new Scene.Card(
                            "walker",
                            "Many-legged walker",
                            "A generated gait, with eight feet placed on rough ground",
                            "",
                            true),
                    Figures::spider,
                    () -> onRoughGround(rig("walker")),
                    0,
                    null),
            new Scene(
                    new Scene.Card(
                            "interaction",
                            "Reaching for things",
                            "One grip, under a table and on a high shelf",
                            "low",
                            true),
                    Furniture::tableAndShelf,
                    () -> rig("interaction"),
                    0,
                    7f),
            new Scene(
                    new Scene.Card(
                            "impulse", "Recoil and hits", "A burst and two hits, on top of aiming", "enemy", true),
                    Rifle::onMannequin,
                    () -> rig("impulse"),
                    0,
                    5f),
            new Scene(
                    new Scene.Card(
                            "warp",
                            "Warped climb",
                            "A climb of 0.8 m, bent onto a higher and farther ledge",
                            "edge",
                            true),
                    Scenes::climber,
                    () -> rig("warp"),
                    MANNEQUIN_CLIPS,
                    null),
            still(
                    "playground",
                    "Two-link and CCD playground",
                    "Compare solvers, tolerance, iterations and chain length",
                    "chainGoal",
                    Figures::arms));

    private Scenes() {}

    public static List<Scene> all() {
        return ALL;
    }

    public static Optional<Scene> find(String id) {
        return ALL.stream().filter(scene -> scene.card().id().equals(id)).findFirst();
    }

    public static Optional<Generated> generated(String id) {
        return Optional.ofNullable(GENERATED.get(id));
    }

    private static Scene still(String id, String title, String summary, String target, Supplier<Model> model) {
        return new Scene(new Scene.Card(id, title, summary, target, false), model, () -> rig(id), 0, null);
    }

    /** With a clip "climb", which is posed by a rig of its own. */
    private static Model climber() {
        Model model = Furniture.ledge();
        Rig poser = RigDefinition.of("climb", rig("climb")).newRig(model.skeleton());
        Clip climb = Baker.of(poser, model.clip("idle"))
                .duration(poser.keyedDuration())
                .bake();
        return model.withAddedClip(climb.toBuilder().name("climb").build());
    }

    private static Map<String, Object> rig(String id) {
        String name = id + ".rig.json";
        try (InputStream in = Objects.requireNonNull(Scenes.class.getResourceAsStream(name), name)) {
            return RigFiles.read(in, name).data();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Five steps of 17 by 30 cm from 1.5 m on, a landing, and a slope down from 4 m to 6.2 m. */
    private static Map<String, Object> onCourse(Map<String, Object> rig) {
        double spacing = 0.03, start = -0.6;
        List<List<Double>> rows = IntStream.range(0, 290)
                .mapToDouble(row -> start + row * spacing)
                .map(z -> Math.min(0.17 * Math.min(5, Math.ceil((z - 1.51) / 0.3)), 0.85 * (6.2 - z) / 2.2))
                .mapToObj(height -> Collections.nCopies(31, Math.round(1000 * Math.max(0, height)) / 1000.0))
                .toList();
        Map<String, Object> field = Map.of("origin", List.of(-0.45, 0.0, start), "spacing", spacing, "rows", rows);
        Map<String, Object> grounded = new LinkedHashMap<>(rig);
        grounded.put("ground", Map.of("heightfield", new TreeMap<>(field)));
        return grounded;
    }

    private static Map<String, Object> onRoughGround(Map<String, Object> rig) {
        Map<String, Object> grounded = new LinkedHashMap<>(rig);
        grounded.put(
                "ground",
                Objects.requireNonNull(
                        RigFiles.parse(DemoScene.rigText(), "demo").data().get("ground")));
        return grounded;
    }
}
