package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.internal.SizeLimit;
import dev.sinew.internal.Spelling;
import dev.sinew.io.format.FileErrors;
import dev.sinew.io.format.Text;
import dev.sinew.io.json.RigJson;
import dev.sinew.retarget.Controls;
import dev.sinew.retarget.Performer;
import dev.sinew.rig.RigDefinition;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * What is said by hand about one side of a retargeting: a rig file's {@code humanoid}, named {@code chains}, a {@code
 * reference} clip, an animal's {@code up} and {@code forward}, and the animator's {@code controls}. A whole rig file serves too. Immutable.
 */
public final class BoneMap {
    /** Nothing by hand: the humanoid or other creature is detected. */
    public static final BoneMap NONE = new BoneMap("", Map.of());

    private static final List<String> KEYS =
            List.of("humanoid", "chains", "reference", "up", "forward", "controls", "shape", "version");

    private static final List<String> ANY_KEYS =
            Stream.concat(KEYS.stream(), Stream.of("components")).toList();

    private final String name;
    private final Map<String, Object> data;
    private final RigDefinition corrections;

    private BoneMap(String name, Map<String, Object> given) {
        this.name = name;
        data = at(name, () -> inUsualCase(given, ANY_KEYS));
        Map<String, Object> rig = new HashMap<>(data);
        rig.remove("controls");
        if (!data.containsKey("components")) {
            for (String key : data.keySet()) {
                if (!KEYS.contains(key)) {
                    throw new InputException(name + ": unknown key \"" + key + "\"." + Spelling.suggestion(key, KEYS)
                            + " Slots go under \"humanoid\", and an animal's parts under \"chains\".");
                }
            }
            rig.keySet().retainAll(List.of("humanoid", "shape", "version"));
            rig.put("components", List.of());
        }
        corrections = RigDefinition.of(name, rig);
    }

    /** Reads a bone map or a rig file. A failure throws {@link InputException}. */
    public static BoneMap read(Path file) {
        try {
            return parse(Text.decode(FileErrors.readAll(file, SizeLimit.RIG_BYTES)), file.toString());
        } catch (IOException e) {
            throw new InputException(file + ": cannot read: " + FileErrors.cause(e), e);
        }
    }

    /** Reads a map's text, which errors call {@code name}. */
    public static BoneMap parse(String text, String name) {
        return new BoneMap(name, at(name, () -> RigJson.parse(text)));
    }

    /**
     * The model's skeleton with this map. With a chain named {@code hips} it is taken for an animal.
     *
     * @throws InputException if a joint is missing, or the skeleton is no creature that can be found and lacks that chain
     */
    public Performer applyTo(Model model) {
        Skeleton skeleton = model.skeleton();
        if (!(data.getOrDefault("chains", Map.of()) instanceof Map<?, ?> given)) {
            throw new InputException(name + ": chains: expected an object such as {\"tail\": [\"Tail1\", \"Tail4\"]}");
        }
        Map<String, Object> chains = at(name + ": chains", () -> inUsualCase(given, List.of("hips")));
        Performer performer = chains.containsKey("hips")
                ? at(name, () -> Performer.of(skeleton, direction("up", 0, 1, 0), direction("forward", 0, 0, 1)))
                : detect(model);
        for (Map.Entry<?, ?> chain : chains.entrySet()) {
            Performer before = performer;
            performer = at(
                    name + ": chains." + chain.getKey(),
                    () -> withChain(before, String.valueOf(chain.getKey()), chain.getValue()));
        }
        Object reference = data.get("reference");
        return reference == null
                ? performer
                : performer.withReference(at(
                        name + ": reference",
                        () -> model.clip(
                                        reference instanceof Number index
                                                ? "" + index.intValue()
                                                : reference.toString())
                                .sample(0, new Pose(skeleton))));
    }

    /**
     * The animator's controls for this character; none if the map has no {@code controls}.
     *
     * @throws InputException if one is out of range, or names a joint that the model lacks
     */
    public Controls controls(Model model) {
        Object given = data.get("controls");
        return given == null
                ? Controls.NONE
                : at(
                        name + ": controls",
                        () -> ControlsData.read(given, model.skeleton(), corrections.humanoid(model.skeleton())));
    }

    /** The shape that a rig file holds. */
    Optional<BodyShape> shape(Model model) {
        return corrections.shape(model.skeleton());
    }

    private Performer detect(Model model) {
        Optional<Performer> found = data.containsKey("humanoid") ? Optional.empty() : Performer.find(model.skeleton());
        return found.orElseGet(() -> Performer.of(humanoid(model)));
    }

    private Humanoid humanoid(Model model) {
        return corrections.humanoid(model.skeleton()).orElseGet(() -> {
            try {
                return Humanoid.detect(model.skeleton());
            } catch (InputException e) {
                throw new InputException(
                        model.name() + ": " + e.getMessage() + " For an animal, name its \"chains\" there instead, as"
                                + " in {\"hips\": \"<joint>\", \"tail\": [\"<first joint>\", \"<last joint>\"]}. Give"
                                + " the file to --map for the character, or to --source-map for a source.",
                        e);
            }
        });
    }

    private static Performer withChain(Performer performer, String chain, @Nullable Object value) {
        List<?> ends = value instanceof List<?> list ? list : value == null ? List.of() : List.of(value);
        if (ends.isEmpty() || ends.size() > 2) {
            throw new InputException("expected a joint, or [first joint, last joint]");
        }
        Skeleton skeleton = performer.skeleton();
        return performer.withChain(chain, joint(skeleton, ends.get(0)), joint(skeleton, ends.get(ends.size() - 1)));
    }

    private static int joint(Skeleton skeleton, @Nullable Object value) {
        Object named = value instanceof Map<?, ?> object
                ? inUsualCase(object, List.of("joint")).get("joint")
                : value;
        if (named instanceof String nameOrPath) {
            return skeleton.joint(nameOrPath);
        }
        if (named instanceof Number index
                && index.intValue() == index.doubleValue()
                && index.intValue() >= 0
                && index.intValue() < skeleton.jointCount()) {
            return index.intValue();
        }
        throw new InputException(
                "expected a joint's name, or an index below " + skeleton.jointCount() + ", but found " + value);
    }

    private Vector3f direction(String key, float x, float y, float z) {
        return vector(data.getOrDefault(key, List.of(x, y, z)))
                .orElseThrow(() -> new InputException(key + ": expected [x, y, z]"));
    }

    static Optional<Vector3f> vector(@Nullable Object value) {
        return value instanceof List<?> list
                        && list.size() == 3
                        && list.get(0) instanceof Number a
                        && list.get(1) instanceof Number b
                        && list.get(2) instanceof Number c
                ? Optional.of(new Vector3f(a.floatValue(), b.floatValue(), c.floatValue()))
                : Optional.empty();
    }

    static Map<String, Object> inUsualCase(Map<?, ?> object, List<String> keys) {
        Map<String, Object> respelt = new LinkedHashMap<>();
        object.forEach((given, value) -> {
            String key = keys.stream()
                    .filter(given.toString()::equalsIgnoreCase)
                    .findFirst()
                    .orElse(given.toString());
            if (respelt.put(key, value) != null) {
                throw new InputException("\"" + key + "\" is there in two spellings. Keep one.");
            }
        });
        return respelt;
    }

    static <T> T at(String place, Supplier<T> step) {
        try {
            return step.get();
        } catch (InputException e) {
            throw e.at(place);
        }
    }
}
