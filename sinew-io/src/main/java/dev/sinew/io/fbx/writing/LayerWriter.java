package dev.sinew.io.fbx.writing;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Property;
import dev.sinew.io.fbx.animation.KeyAttributes;
import dev.sinew.io.fbx.container.Node;
import dev.sinew.io.fbx.container.Numbers;
import dev.sinew.io.fbx.scene.Clock;
import dev.sinew.io.fbx.scene.Document;
import dev.sinew.io.fbx.scene.Locals;
import dev.sinew.io.fbx.scene.NodeTransform;
import dev.sinew.io.fbx.scene.Space;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Puts curves into the base layer of a take. */
final class LayerWriter {
    /** Two tangent weights of a third, as a key's attributes pack them. */
    private static final float USUAL_WEIGHTS = Float.intBitsToFloat(3333 << Short.SIZE | 3333);

    /** A time in ticks has 63 bits, and this leaves room for the take's start. */
    private static final double MOST_TICKS = 0x1p62;

    private final Draft draft;
    private final long layer;
    private final Space toFile;
    private final Clock clock;
    private final long start;
    private final double end;

    /** {@code start} is in ticks. */
    LayerWriter(Draft draft, long layer, Document document, long start, Clip clip) {
        this.draft = draft;
        this.layer = layer;
        this.start = start;
        toFile = document.space().inverse();
        clock = document.clock();
        end = KeyFrames.frame(clip.duration(), clock.framesPerSecond());
        if (Math.abs((double) start) + clip.duration() * (double) clock.ticksPerSecond() > MOST_TICKS) {
            throw new InputException(
                    "clip \"" + clip.name() + "\" lasts " + clip.duration() + " s, which FBX cannot count");
        }
    }

    /** Adds a take with one empty layer. */
    static LayerWriter ofNewTake(Draft draft, Document document, Clip clip) {
        long stack = draft.add("AnimationStack", Records.name(clip.name(), "AnimStack"), "");
        long layer = draft.add("AnimationLayer", Records.name("BaseLayer", "AnimLayer"), "");
        draft.connect(layer, stack);
        LayerWriter writer = new LayerWriter(draft, layer, document, 0, clip);
        draft.change(stack, writer::withSpan);
        return writer;
    }

    /** The stack, lasting as long as the clip. */
    Node withSpan(Node stack) {
        long stop = start + clock.ticks(end);
        return Records.withProperties(
                stack,
                Records.time("LocalStart", start),
                Records.time("LocalStop", stop),
                Records.time("ReferenceStart", start),
                Records.time("ReferenceStop", stop));
    }

    /** Keys a node's T, R or S so that, with its pivots and its pre- and post-rotation, it has this transform. */
    void add(long node, NodeTransform transform, Locals locals, Property property) {
        boolean pivots = property == Property.TRANSLATION && transform.hasPivots();
        double[] frames = KeyFrames.of(
                pivots
                        ? List.of(locals.translation(), locals.rotation(), locals.scale())
                        : List.of(locals.get(property)),
                end,
                clock.framesPerSecond());
        Keys keys = switch (property) {
            case TRANSLATION ->
                Keys.of(
                        frames,
                        3,
                        frame -> toFile.point(vector(locals.translation(), frame))
                                .sub(transform.shift(rotation(locals, frame), scale(locals, frame), new Vector3f())));
            case ROTATION ->
                EulerKeys.of(
                        frames,
                        transform.order(),
                        transform.value(property),
                        frame -> transform.ownRotation(rotation(locals, frame)));
            case SCALE -> Keys.of(frames, 3, frame -> scale(locals, frame));
        };
        addCurves(node, NodeTransform.name(property), property.name().substring(0, 1), keys);
    }

    /** Keys a blend channel, from weights that run to 1. */
    void addWeights(long channel, Curve weights) {
        double rate = clock.framesPerSecond();
        Keys keys = Keys.of(
                KeyFrames.of(List.of(weights), end, rate),
                1,
                frame -> new Vector3f(100 * weights.number((float) (frame / rate))));
        addCurves(channel, "DeformPercent", "DeformPercent", keys);
    }

    private Quaternionf rotation(Locals locals, double frame) {
        return toFile.rotation(locals.rotation()
                .rotation(KeyFrames.seconds(locals.rotation(), frame, clock.framesPerSecond()), new Quaternionf()));
    }

    private Vector3f scale(Locals locals, double frame) {
        return toFile.scale(vector(locals.scale(), frame));
    }

    private Vector3f vector(Curve curve, double frame) {
        return curve.vector(KeyFrames.seconds(curve, frame, clock.framesPerSecond()), new Vector3f());
    }

    private void addCurves(long object, String property, String name, Keys keys) {
        long curveNode = draft.add("AnimationCurveNode", Records.name(name, "AnimCurveNode"), "");
        draft.connect(curveNode, layer);
        draft.connect(curveNode, object, property);
        Numbers times = Numbers.of(keys.ticks(clock, start));
        for (int axis = 0; axis < keys.width; axis++) {
            String channel = "d|" + (keys.width == 1 ? property : "XYZ".substring(axis, axis + 1));
            float[] values = keys.component(axis);
            draft.change(curveNode, node -> Records.withProperties(node, Records.number(channel, values[0])));
            long curve = draft.add(
                    "AnimationCurve",
                    Records.name("", "AnimCurve"),
                    "",
                    Node.of("Default", (double) values[0]),
                    Node.of("KeyVer", 4008),
                    Node.of("KeyTime", times),
                    Node.of("KeyValueFloat", Numbers.of(values)),
                    Node.of("KeyAttrFlags", Numbers.of(new int[] {KeyAttributes.LINEAR})),
                    Node.of("KeyAttrDataFloat", Numbers.of(new float[] {0, 0, USUAL_WEIGHTS, 0})),
                    Node.of("KeyAttrRefCount", Numbers.of(new int[] {values.length})));
            draft.connect(curve, curveNode, channel);
        }
    }

    /** A clip's curves by joint, over the rest pose. */
    static List<Locals> locals(Clip clip, List<Locals> rest) {
        return IntStream.range(0, rest.size())
                .mapToObj(joint -> locals(clip, joint, rest.get(joint)))
                .toList();
    }

    static Locals locals(Clip clip, int joint, Locals rest) {
        return new Locals(
                clip.curve(joint, Property.TRANSLATION).orElse(rest.translation()),
                clip.curve(joint, Property.ROTATION).orElse(rest.rotation()),
                clip.curve(joint, Property.SCALE).orElse(rest.scale()));
    }
}
