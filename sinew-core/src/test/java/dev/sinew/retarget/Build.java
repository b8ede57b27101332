package dev.sinew.retarget;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.rig.Figures;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Variants of {@link Figures#person}, made by moving its joints about in model space. */
final class Build {
    private final Map<String, String> parents = new LinkedHashMap<>();
    private final Map<String, Vector3f> places = new LinkedHashMap<>();
    private final Map<String, Quaternionf> axes = new LinkedHashMap<>();

    Build() {
        Pose rest = new Pose(Figures.person());
        Skeleton skeleton = rest.skeleton();
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            String name = skeleton.name(joint);
            parents.put(name, joint == 0 ? null : skeleton.name(skeleton.parent(joint)));
            places.put(name, Figures.position(rest, name));
            axes.put(name, new Quaternionf());
        }
    }

    Build scaled(float factor) {
        places.values().forEach(place -> place.mul(factor));
        return this;
    }

    /** Turns a joint and all below it about that joint. */
    Build turned(String joint, Quaternionf turn) {
        Vector3f pivot = new Vector3f(places.get(joint));
        places.forEach((name, place) -> {
            if (isUnder(name, joint)) {
                place.sub(pivot).rotate(turn).add(pivot);
            }
        });
        return this;
    }

    /** Moves a joint and all below it. */
    Build moved(String joint, float x, float y, float z) {
        places.forEach((name, place) -> place.add(isUnder(name, joint) ? new Vector3f(x, y, z) : new Vector3f()));
        return this;
    }

    /** Soles stay on the floor, and the hips are at the ankles' 0.08 plus both lengths. */
    Build legs(float thigh, float shin) {
        moved("hips", 0, thigh + shin - 0.84f, 0);
        for (String side : new String[] {"left", "right"}) {
            moved(side + "LowerLeg", 0, 0.43f - thigh, 0).moved(side + "Foot", 0, 0.41f - shin, 0);
        }
        return this;
    }

    Build rolled(String joint, Quaternionf modelRotation) {
        axes.put(joint, modelRotation);
        return this;
    }

    Build rolledAtRandom(long seed) {
        Random random = new Random(seed);
        axes.replaceAll((name, old) -> Figures.randomRotation(random));
        return this;
    }

    Build without(String joint) {
        String above = parents.remove(joint);
        parents.replaceAll((name, parent) -> joint.equals(parent) ? above : parent);
        places.remove(joint);
        return this;
    }

    Build with(String joint, String parent, float x, float y, float z) {
        parents.put(joint, parent);
        places.put(joint, new Vector3f(x, y, z));
        axes.put(joint, new Quaternionf());
        return this;
    }

    Build hung(String joint, String parent) {
        parents.put(joint, parent);
        return this;
    }

    Humanoid body() {
        Skeleton.Builder skeleton = Skeleton.builder();
        Map<String, Integer> added = new LinkedHashMap<>();
        parents.forEach((name, parent) -> {
            Quaternionf back =
                    parent == null ? new Quaternionf() : axes.get(parent).conjugate(new Quaternionf());
            Vector3f offset = new Vector3f(places.get(name)).sub(parent == null ? new Vector3f() : places.get(parent));
            added.put(
                    name,
                    skeleton.add(
                            name,
                            added.getOrDefault(parent, Skeleton.NONE),
                            offset.rotate(back),
                            back.mul(axes.get(name), new Quaternionf()),
                            new Vector3f(1)));
        });
        return Humanoid.detect(Figures.withSlots(skeleton.build()));
    }

    private boolean isUnder(String name, String joint) {
        return name != null && (name.equals(joint) || isUnder(parents.get(name), joint));
    }
}
