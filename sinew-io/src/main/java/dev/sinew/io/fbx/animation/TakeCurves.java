package dev.sinew.io.fbx.animation;

import dev.sinew.InputException;
import dev.sinew.clip.Property;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.fbx.container.MemoryBudget;
import dev.sinew.io.fbx.container.Numbers;
import dev.sinew.io.fbx.scene.Element;
import dev.sinew.io.fbx.scene.NodeTransform;
import dev.sinew.io.fbx.scene.Properties;
import dev.sinew.io.fbx.scene.SceneNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Finds and reads the curves that one take has for an object's property. For one thread. */
final class TakeCurves {
    private record Target(Element object, String property) {}

    private record Source(Element layer, Element curveNode) {}

    private final Take take;

    private final Map<Target, List<Source>> sources = new HashMap<>();
    private final Map<Element, Layer> layers = new HashMap<>();
    private final @Nullable Element base;

    /** Most curves have the times of the one before, which then need not be unpacked again. */
    private @Nullable Numbers lastTimes;

    private double[] lastFrames = {};

    TakeCurves(Take take, MemoryBudget memory) {
        this.take = take;

        List<Element> all = take.stack().sources("AnimationLayer");
        base = all.isEmpty() ? null : all.get(0);
        for (Element layer : new LinkedHashSet<>(all)) {
            if (layer.properties().integer("Mute", 0) != 0) {
                continue;
            }
            for (Element curveNode : layer.sources("AnimationCurveNode")) {
                for (Element.Link link : curveNode.outgoing()) {
                    if (!link.property().isEmpty()) {
                        memory.spend(Long.SIZE);
                        sources.computeIfAbsent(
                                        new Target(link.destination(), link.property()), target -> new ArrayList<>(1))
                                .add(new Source(layer, curveNode));
                    }
                }
            }
        }
    }

    Signal transform(SceneNode node, Property property) {
        Vector3fc value = node.transform().value(property);
        List<Signal.Part> parts = new ArrayList<>();
        for (Source source : sourcesOf(node.element(), NodeTransform.name(property))) {
            parts.add(part(layer(source.layer), source.curveNode, List.of("d|X", "d|Y", "d|Z"), value));
        }
        return new Signal(value, parts, property, node.transform().order());
    }

    Signal number(Element object, String property, float staticValue) {
        return number(object, property, staticValue, true);
    }

    private Signal number(Element object, String property, float staticValue, boolean layered) {
        Vector3fc value = new Vector3f(staticValue);
        List<Signal.Part> parts = new ArrayList<>();
        for (Source source : sourcesOf(object, property)) {
            parts.add(part(layered ? layer(source.layer) : null, source.curveNode, List.of("d|" + property), value));
        }
        return new Signal(value, parts, null, NodeTransform.USUAL_ORDER);
    }

    private List<Source> sourcesOf(Element object, String property) {
        return sources.getOrDefault(new Target(object, property), List.of());
    }

    /** Null for the base. */
    private @Nullable Layer layer(Element layer) {
        if (layer.equals(base)) {
            return null;
        }
        return layers.computeIfAbsent(layer, unused -> {
            Properties properties = layer.properties();
            return new Layer(properties, number(layer, "Weight", (float) properties.number("Weight", 100), false));
        });
    }

    private Signal.Part part(@Nullable Layer layer, Element curveNode, List<String> channels, Vector3fc staticValue) {
        @Nullable KeyCurve[] curves = new KeyCurve[3];
        for (Element.Link link : curveNode.incoming()) {
            int axis = channels.size() == 1 ? 0 : channels.indexOf(link.property());
            if (axis >= 0 && link.source().is("AnimationCurve") && curves[axis] == null) {
                curves[axis] = curve(link.source());
            }
        }
        Vector3f defaults = new Vector3f(staticValue);
        for (int axis = 0; axis < channels.size(); axis++) {
            if (curves[axis] == null) {
                defaults.setComponent(
                        axis, (float) curveNode.properties().number(channels.get(axis), defaults.get(axis)));
            }
        }
        return new Signal.Part(layer, curves, defaults);
    }

    /** Null if it has no keys. */
    private @Nullable KeyCurve curve(Element curve) {
        Numbers times = curve.node().array("KeyTime");
        try {
            return times.count() == 0
                    ? null
                    : new KeyCurve(curve.node(), frames(times), take.clock().framesPerSecond());
        } catch (InputException e) {
            throw e.at(curve.describe());
        }
    }

    private double[] frames(Numbers times) {
        if (lastTimes == null || !times.isStoredAs(lastTimes)) {
            SizeLimit.FRAMES.check(times.count());
            long[] ticks = times.longs();
            double[] frames = new double[ticks.length];
            for (int key = 0; key < ticks.length; key++) {
                if (key > 0 && ticks[key] < ticks[key - 1]) {
                    throw new InputException("key " + key + " is earlier than the one before");
                }
                frames[key] = take.frame(ticks[key]);
            }
            lastTimes = times;
            lastFrames = frames;
        }
        return lastFrames;
    }
}
