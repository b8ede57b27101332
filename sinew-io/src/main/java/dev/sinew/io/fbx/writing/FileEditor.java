package dev.sinew.io.fbx.writing;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Property;
import dev.sinew.io.fbx.animation.Take;
import dev.sinew.io.fbx.container.MemoryBudget;
import dev.sinew.io.fbx.container.Node;
import dev.sinew.io.fbx.scene.Document;
import dev.sinew.io.fbx.scene.Element;
import dev.sinew.io.fbx.scene.Joints;
import dev.sinew.io.fbx.scene.Locals;
import dev.sinew.io.fbx.scene.SceneNode;
import dev.sinew.io.format.AddedRoot;
import dev.sinew.io.format.Cut;
import dev.sinew.io.format.Encoded;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a file that was read, with other clips. All else stays as it was, and so do the curves of nodes that move as before. */
public final class FileEditor {
    /** In frames: a time that is this near to one differs by rounding. */
    private static final double ON_FRAME = 0.01;

    private final Document document;
    private final Joints joints;
    private final Draft draft;
    private final Consumer<String> warnings;
    private final MemoryBudget memory = new MemoryBudget("its keys");
    private final List<Locals> rest;

    private final @Nullable RootWriter root;

    /** @param added a root that the file is to get, which must {@linkplain RootWriter#fits fit}. New clips have it */
    public FileEditor(Document document, Joints joints, @Nullable AddedRoot added, Consumer<String> warnings) {
        this.document = document;
        this.joints = joints;
        this.warnings = warnings;
        draft = new Draft(document.container());
        rest = joints.ofNodes(joints.rest(), memory);
        root = added == null ? null : new RootWriter(draft, document, joints, added);
    }

    public void add(Clip whole) {
        Clip clip = withoutRoot(whole);
        LayerWriter layer = LayerWriter.ofNewTake(draft, document, clip);
        keyRoot(layer, whole);
        List<Locals> locals = ofNodes(clip);
        for (int node = 0; node < locals.size(); node++) {
            key(layer, clip, node, locals.get(node));
        }
    }

    /**
     * Puts a clip in place of a take.
     *
     * @param before the clip that the take was read as
     * @param cut the stretch of that which the clip has. The take starts where it does, so that the curves which stay,
     *     such as a camera's, keep in step
     * @param weights the take's curves for the blend channels that are to be cut likewise
     * @param alone whether it is the file's only take. If not, it needs keys to be read again
     */
    public void replace(Take take, Clip before, Clip whole, Cut cut, Map<Element, Curve> weights, boolean alone) {
        Clip clip = withoutRoot(whole);
        long stack = take.stack().id();
        if (!clip.name().equals(before.name())) {
            draft.change(stack, node -> node.withValue(1, Records.name(clip.name(), "AnimStack")));
        }
        boolean keepsCurves = clip.duration() == before.duration() && (alone || take.hasKeys());
        if (keepsCurves && clip.tracks().equals(before.tracks()) && (root == null || !root.movesIn(whole))) {
            return;
        }
        List<Element> layers = take.stack().sources("AnimationLayer");
        double frames = cut.start() * take.clock().framesPerSecond();
        long start = take.start()
                + take.clock().ticks(Math.abs(frames - Math.rint(frames)) < ON_FRAME ? Math.rint(frames) : frames);
        LayerWriter layer = new LayerWriter(draft, layers.get(0).id(), document, start, clip);
        draft.change(stack, layer::withSpan);
        keyRoot(layer, whole);
        List<Locals> old = ofNodes(before), locals = ofNodes(clip);
        for (int node = 0; node < locals.size(); node++) {
            if (!keepsCurves || node == 0 || !locals.get(node).equals(old.get(node))) {
                removeCurves(joints.nodes().get(node).element(), "Lcl ", layers);
                key(layer, clip, node, locals.get(node));
            }
        }
        weights.forEach((channel, curve) -> {
            removeCurves(channel, "DeformPercent", layers);
            layer.addWeights(channel.id(), cut.of(curve, clip.duration()));
        });
    }

    public void remove(Take take) {
        draft.remove(take.stack());
    }

    /** Brings a texture's picture into the file. */
    public void embed(Element texture, byte[] picture) {
        List<Element> videos = texture.sources("Video");
        if (videos.isEmpty()) {
            draft.connect(
                    MaterialWriter.addVideo(
                            draft,
                            texture.name(),
                            texture.node().child("RelativeFilename").text(0),
                            picture),
                    texture.id());
        } else {
            draft.change(videos.get(0).id(), video -> video.withChild(Node.of("Content", (Object) picture)));
        }
    }

    public Encoded finish() {
        return draft.finish();
    }

    private Clip withoutRoot(Clip clip) {
        return root == null ? clip : root.without(clip);
    }

    private void keyRoot(LayerWriter layer, Clip clip) {
        if (root != null) {
            root.key(layer, clip);
        }
    }

    private List<Locals> ofNodes(Clip clip) {
        for (int node = 0; node < rest.size(); node++) {
            int helper = joints.scaledJoint(node);
            if (helper != joints.joint(node)
                    && Stream.of(Property.TRANSLATION, Property.ROTATION)
                            .flatMap(property -> clip.curve(helper, property).stream())
                            .anyMatch(curve -> !curve.isConstant())) {
                warnings.accept("clip \"" + clip.name() + "\" moves or turns "
                        + clip.skeleton().describe(helper) + ", which is no node of the file and keeps only its scale");
            }
        }
        return joints.ofNodes(LayerWriter.locals(clip, joints.rest()), memory);
    }

    /** Those of the object's properties whose names start so. */
    private void removeCurves(Element object, String prefix, List<Element> layers) {
        for (Element.Link link : object.incoming()) {
            if (link.source().is("AnimationCurveNode") && link.property().startsWith(prefix)) {
                link.source().outgoing().stream()
                        .map(Element.Link::destination)
                        .filter(layers::contains)
                        .forEach(layer -> draft.disconnect(link.source(), layer));
            }
        }
    }

    /**
     * A node that is keyed gets all of T, R and S, as Maya writes it. The first always is, since a take with no curves
     * would be dropped.
     */
    private void key(LayerWriter layer, Clip clip, int node, Locals locals) {
        SceneNode own = joints.nodes().get(node);
        boolean hasTrack = Stream.of(Property.values())
                .anyMatch(property -> clip.curve(joints.joint(node), property).isPresent());
        if (hasTrack || node == 0 || !locals.equals(rest.get(node))) {
            Stream.of(Property.values())
                    .forEach(property -> layer.add(own.element().id(), own.transform(), locals, property));
        }
    }
}
