package dev.sinew.jme;

import com.jme3.anim.AnimClip;
import com.jme3.anim.AnimTrack;
import com.jme3.anim.Joint;
import com.jme3.anim.TransformTrack;
import com.jme3.anim.util.HasLocalTransform;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.clip.internal.LinearKeys;
import dev.sinew.clip.internal.StoredKeys;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.joml.Quaternionf;
import org.jspecify.annotations.Nullable;

/** Converts between the engine's clips and Sinew's. */
final class AnimClips {
    private AnimClips() {}

    /** Leaves out morph tracks, and tracks of anything that is not among the parts. */
    static Clip toClip(AnimClip source, Skeleton skeleton, List<HasLocalTransform> parts) {
        Clip.Builder clip = Clip.builder(skeleton, source.getName());
        float end = (float) source.getLength();
        AnimTrack<?>[] tracks = source.getTracks();
        for (int i = 0; tracks != null && i < tracks.length; i++) {
            if (tracks[i] instanceof TransformTrack track && parts.contains(track.getTarget())) {
                int joint = parts.indexOf(track.getTarget());
                StoredKeys stored = new StoredKeys(track.getTimes());
                end = Math.max(end, stored.times().last());
                addVectors(clip, joint, Property.TRANSLATION, stored, track.getTranslations());
                addRotations(clip, joint, stored, track.getRotations());
                addVectors(clip, joint, Property.SCALE, stored, track.getScales());
            }
        }
        return clip.duration(end).build();
    }

    static AnimClip toAnimClip(Clip source, Skeleton skeleton, HasLocalTransform[] parts) {
        List<TransformTrack> tracks = new ArrayList<>();
        BitSet keyed = new BitSet();
        for (LinearKeys keys : LinearKeys.of(source, skeleton)) {
            tracks.add(track(keys, parts[keys.joint()]));
            keyed.set(keys.joint());
        }
        // The engine leaves a bone with no track as the last clip had it, so such bones are keyed at rest.
        Clip.Builder rest = Clip.builder(skeleton, source.name()).duration(source.duration());
        for (int joint = keyed.nextClearBit(0); joint < parts.length; joint = keyed.nextClearBit(joint + 1)) {
            if (parts[joint] instanceof Joint) {
                org.joml.Vector3f at = skeleton.restTranslation(joint, new org.joml.Vector3f());
                rest.translation(joint, KeyTimes.of(0), at.x, at.y, at.z);
            }
        }
        LinearKeys.of(rest.build(), skeleton).forEach(keys -> tracks.add(track(keys, parts[keys.joint()])));
        AnimClip clip = new AnimClip(source.name());
        clip.setTracks(tracks.toArray(new AnimTrack<?>[0]));
        return clip;
    }

    private static TransformTrack track(LinearKeys keys, HasLocalTransform part) {
        int count = keys.times().count();
        Vector3f[] translations = new Vector3f[count], scales = new Vector3f[count];
        Quaternion[] rotations = new Quaternion[count];
        for (int key = 0; key < count; key++) {
            translations[key] = Convert.toJme(keys.translation(key, new org.joml.Vector3f()), new Vector3f());
            rotations[key] = Convert.toJme(keys.rotation(key, new Quaternionf()), new Quaternion());
            scales[key] = Convert.toJme(keys.scale(key, new org.joml.Vector3f()), new Vector3f());
        }
        return new TransformTrack(part, keys.times().toArray(), translations, rotations, scales);
    }

    private static void addVectors(
            Clip.Builder clip, int joint, Property property, StoredKeys stored, Vector3f @Nullable [] keys) {
        if (keys != null) {
            KeyTimes times = stored.times();
            float[] values = new float[3 * times.count()];
            for (int key = 0; key < times.count(); key++) {
                PoseLink.put(keys[stored.stored(key)], values, 3 * key);
            }
            clip.track(joint, property, times, Interpolation.LINEAR, values);
        }
    }

    private static void addRotations(Clip.Builder clip, int joint, StoredKeys stored, Quaternion @Nullable [] keys) {
        if (keys != null) {
            KeyTimes times = stored.times();
            float[] values = new float[4 * times.count()];
            for (int key = 0; key < times.count(); key++) {
                PoseLink.put(keys[stored.stored(key)], values, 4 * key);
            }
            clip.rotation(joint, times, values);
        }
    }
}
