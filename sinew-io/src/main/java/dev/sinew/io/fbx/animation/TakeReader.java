package dev.sinew.io.fbx.animation;

import dev.sinew.InputException;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Property;
import dev.sinew.io.fbx.container.MemoryBudget;
import dev.sinew.io.fbx.scene.Element;
import dev.sinew.io.fbx.scene.Locals;
import dev.sinew.io.fbx.scene.NodeTransform;
import dev.sinew.io.fbx.scene.SceneNode;
import dev.sinew.io.fbx.scene.Space;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Samples what one take does to nodes and to numbers such as the weights of blend shapes. For one thread. */
public final class TakeReader {
    private final Take take;
    private final Space space;
    private final TakeCurves curves;
    private final Sampler sampler;
    private final Quaternionf rotation = new Quaternionf();
    private final Vector3f shift = new Vector3f();

    public TakeReader(Take take, Space space, MemoryBudget memory) {
        this.take = take;
        this.space = space;
        curves = new TakeCurves(take, memory);
        sampler = new Sampler(take, memory);
    }

    /** A node's transform in Sinew's space. What the take does not key is the very curve that {@code rest} has. */
    public Locals locals(SceneNode node, Locals rest) {
        try {
            NodeTransform transform = node.transform();
            Signal moves = curves.transform(node, Property.TRANSLATION),
                    turns = curves.transform(node, Property.ROTATION),
                    scales = curves.transform(node, Property.SCALE);
            boolean shifts = moves.isKeyed() || (transform.hasPivots() && (turns.isKeyed() || scales.isKeyed()));
            return new Locals(
                    shifts ? translation(transform, moves, turns, scales) : rest.translation(),
                    turns.isKeyed() ? rotation(transform, turns) : rest.rotation(),
                    scales.isKeyed() ? scale(scales) : rest.scale());
        } catch (InputException e) {
            throw e.at(node.element().describe()).at(take.stack().describe());
        }
    }

    /** A function of one of an object's numbers; empty if the take does not key that number. */
    public Optional<Curve> number(Element object, String property, float staticValue, DoubleUnaryOperator function) {
        try {
            Signal signal = curves.number(object, property, staticValue);
            Sampler.Function mapped =
                    (frame, dest, at) -> dest[at] = (float) function.applyAsDouble(signal.number(frame));
            return signal.isKeyed() ? Optional.of(sampler.sample(signal.movingCurves(), 1, mapped)) : Optional.empty();
        } catch (InputException e) {
            throw e.at(object.describe()).at(take.stack().describe());
        }
    }

    private Curve translation(NodeTransform transform, Signal moves, Signal turns, Signal scales) {
        List<KeyCurve> moving = moves.movingCurves();
        boolean pivots = transform.hasPivots();
        if (pivots) {
            moving.addAll(turns.movingCurves());
            moving.addAll(scales.movingCurves());
        }
        transform.shift(rotation.identity(), new Vector3f(1), shift);
        return sampler.sample(moving, 3, (frame, dest, at) -> {
            if (pivots) {
                transform.shift(transform.rotation(turns.value(frame), rotation), scales.value(frame), shift);
            }
            put(space.point(moves.value(frame).add(shift)), dest, at);
        });
    }

    private Curve rotation(NodeTransform transform, Signal turns) {
        return sampler.sample(turns.movingCurves(), 4, (frame, dest, at) -> {
            space.rotation(transform.rotation(turns.value(frame), rotation));
            dest[at] = rotation.x;
            dest[at + 1] = rotation.y;
            dest[at + 2] = rotation.z;
            dest[at + 3] = rotation.w;
        });
    }

    private Curve scale(Signal scales) {
        return sampler.sample(
                scales.movingCurves(), 3, (frame, dest, at) -> put(space.scale(scales.value(frame)), dest, at));
    }

    private static void put(Vector3f value, float[] dest, int at) {
        dest[at] = value.x;
        dest[at + 1] = value.y;
        dest[at + 2] = value.z;
    }
}
