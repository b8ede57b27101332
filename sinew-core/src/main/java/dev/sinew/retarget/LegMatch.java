package dev.sinew.retarget;

import dev.sinew.legs.Axes;
import dev.sinew.legs.Leg;
import dev.sinew.legs.Legs;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Matches the bones of two legs that have different numbers of them, as a fox's and a horse's do. A bone goes with the
 * one that points most the same way and lies nearest the same height, so that knees meet knees and hocks meet hocks.
 */
final class LegMatch {
    /** The cost of lying a whole leg apart, where pointing a radian apart costs 1. */
    private static final float PLACE_COST = 3;

    /** @param direction outward, up and forward
     *  @param place how far the bone's middle is from the foot, in the body's mean leg */
    private record LegBone(Vector3fc direction, float place) {}

    private LegMatch() {}

    /** For each of the leg's joints, the index of its leader among the other's joints, or -1. The feet always match. */
    static int[] leaders(Legs from, Leg leader, Legs to, Leg leg) {
        List<LegBone> theirs = bones(from, leader), own = bones(to, leg);
        int[] leaders = new int[own.size() + 1];
        Arrays.fill(leaders, -1);
        leaders[own.size()] = theirs.size();
        boolean ownAreFewer = own.size() <= theirs.size();
        int[] partners = ownAreFewer ? partners(own, theirs) : partners(theirs, own);
        for (int i = 0; i < partners.length; i++) {
            leaders[ownAreFewer ? i : partners[i]] = ownAreFewer ? partners[i] : i;
        }
        return leaders;
    }

    /** The cheapest way to give each of the few one of the many, in order. */
    private static int[] partners(List<LegBone> few, List<LegBone> many) {
        // least[i][j] is the cost of matching the first i of the few within the first j of the many.
        float[][] least = new float[few.size() + 1][many.size() + 1];
        for (int i = 1; i <= few.size(); i++) {
            for (int j = i; j <= many.size(); j++) {
                LegBone a = few.get(i - 1), b = many.get(j - 1);
                float cost = least[i - 1][j - 1]
                        + Vectors.angle(a.direction, b.direction)
                        + PLACE_COST * Math.abs(a.place - b.place);
                least[i][j] = j == i ? cost : Math.min(cost, least[i][j - 1]);
            }
        }
        int[] partners = new int[few.size()];
        int j = many.size();
        for (int i = few.size(); i > 0; i--) {
            while (j > i && least[i][j] == least[i][j - 1]) {
                j--;
            }
            partners[i - 1] = --j;
        }
        return partners;
    }

    private static List<LegBone> bones(Legs legs, Leg leg) {
        Pose standing = legs.standing();
        Axes axes = legs.axes;
        int[] joints = leg.joints();
        List<LegBone> bones = new ArrayList<>();
        float left = leg.length;
        for (int i = 1; i < joints.length; i++) {
            Vector3f bone = standing.modelPosition(joints[i], new Vector3f())
                    .sub(standing.modelPosition(joints[i - 1], new Vector3f()));
            Vector3f direction =
                    new Vector3f(Math.abs(bone.dot(axes.left())), bone.dot(axes.up()), bone.dot(axes.forward()));
            bones.add(new LegBone(direction, (left - bone.length() / 2) / legs.length));
            left -= bone.length();
        }
        return bones;
    }
}
