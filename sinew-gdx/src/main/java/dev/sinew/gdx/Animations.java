package dev.sinew.gdx;

import com.badlogic.gdx.graphics.g3d.model.Animation;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.graphics.g3d.model.NodeAnimation;
import com.badlogic.gdx.graphics.g3d.model.NodeKeyframe;
import com.badlogic.gdx.math.Quaternion;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Array;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.Property;
import dev.sinew.clip.internal.LinearKeys;
import dev.sinew.clip.internal.StoredKeys;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Converts between the engine's animations and Sinew's clips. */
final class Animations {
    private Animations() {}

    /** Leaves out the keys of anything that is not among the nodes. */
    static Clip toClip(Animation source, Skeleton skeleton, List<Node> nodes) {
        Clip.Builder clip = Clip.builder(skeleton, source.id == null ? "" : source.id);
        for (NodeAnimation keys : source.nodeAnimations) {
            int joint = nodes.indexOf(keys.node);
            if (joint >= 0) {
                add(clip, joint, Property.TRANSLATION, keys.translation, v -> new float[] {v.x, v.y, v.z});
                add(clip, joint, Property.ROTATION, keys.rotation, q -> new float[] {q.x, q.y, q.z, q.w});
                add(clip, joint, Property.SCALE, keys.scaling, v -> new float[] {v.x, v.y, v.z});
            }
        }
        return clip.duration(source.duration).build();
    }

    static Animation toAnimation(Clip source, Skeleton skeleton, List<Node> nodes) {
        Animation animation = new Animation();
        animation.id = source.name();
        animation.duration = source.duration();
        for (LinearKeys keys : LinearKeys.of(source, skeleton)) {
            NodeAnimation track = new NodeAnimation();
            track.node = nodes.get(keys.joint());
            track.translation =
                    keyframes(keys, key -> Convert.toGdx(keys.translation(key, new Vector3f()), new Vector3()));
            track.rotation =
                    keyframes(keys, key -> Convert.toGdx(keys.rotation(key, new Quaternionf()), new Quaternion()));
            track.scaling = keyframes(keys, key -> Convert.toGdx(keys.scale(key, new Vector3f()), new Vector3()));
            animation.nodeAnimations.add(track);
        }
        return animation;
    }

    private static <T> Array<NodeKeyframe<T>> keyframes(LinearKeys keys, IntFunction<T> value) {
        Array<NodeKeyframe<T>> frames = new Array<>(keys.times().count());
        for (int key = 0; key < keys.times().count(); key++) {
            frames.add(new NodeKeyframe<>(keys.times().time(key), value.apply(key)));
        }
        return frames;
    }

    private static <T> void add(
            Clip.Builder clip,
            int joint,
            Property property,
            @Nullable Array<NodeKeyframe<T>> keys,
            Function<T, float[]> numbers) {
        if (keys == null || keys.isEmpty()) {
            return;
        }
        float[] times = new float[keys.size];
        for (int key = 0; key < keys.size; key++) {
            times[key] = keys.get(key).keytime;
        }
        StoredKeys stored = new StoredKeys(times);
        int width = property.width();
        float[] values = new float[stored.times().count() * width];
        for (int key = 0; key < stored.times().count(); key++) {
            System.arraycopy(numbers.apply(keys.get(stored.stored(key)).value), 0, values, key * width, width);
        }
        clip.track(joint, property, stored.times(), Interpolation.LINEAR, values);
    }
}
