package dev.sinew.gdx;

import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.math.Vector3;
import dev.sinew.math.Orientation;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetFeed;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Quaternionfc;
import org.joml.Vector3f;

/** Keeps a rig's named targets on the engine's vectors and matrices. */
final class Bindings {
    private record Binding(TargetFeed feed, Object followed, boolean oriented) {}

    private final List<Binding> all = new ArrayList<>();
    private final Matrix4f matrix = new Matrix4f();
    private final Orientation orientation = new Orientation();
    private final Vector3f a = new Vector3f();
    private final Vector3f b = new Vector3f();
    private final Vector3f c = new Vector3f();

    /** @param followed a Vector2, Vector3, Matrix4 or ModelInstance, whose transform may be replaced at any time */
    Target add(TargetFeed feed, Object followed, boolean oriented) {
        remove(feed.name());
        all.add(new Binding(feed, followed, oriented));
        update();
        return feed.target();
    }

    void remove(String name) {
        all.removeIf(binding -> binding.feed.name().equals(name));
    }

    /** Has the targets of the same names in another rig follow the same things. */
    void copyTo(Bindings dest, Rig rig) {
        all.forEach(binding -> dest.add(new TargetFeed(rig, binding.feed.name()), binding.followed, binding.oriented));
    }

    void update() {
        for (int i = 0; i < all.size(); i++) {
            Binding binding = all.get(i);
            if (binding.followed instanceof Vector2 point) {
                binding.feed.position(point.x, point.y, 0);
            } else if (binding.followed instanceof Vector3 point) {
                binding.feed.position(point.x, point.y, point.z);
            } else {
                follow(
                        binding,
                        binding.followed instanceof ModelInstance instance
                                ? instance.transform
                                : (Matrix4) binding.followed);
            }
        }
    }

    private void follow(Binding binding, Matrix4 transform) {
        Convert.toJoml(transform, matrix);
        binding.feed.position(matrix.m30(), matrix.m31(), matrix.m32());
        if (binding.oriented) {
            Quaternionfc turn = orientation.set(matrix, a, b, c).rotation();
            binding.feed.rotation(turn.x(), turn.y(), turn.z(), turn.w());
        }
    }
}
