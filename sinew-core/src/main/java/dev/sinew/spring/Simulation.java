package dev.sinew.spring;

import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Placement;
import dev.sinew.skeleton.Pose;
import dev.sinew.smoothing.FixedStepClock;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Steps bones that share an {@link InertialSpace}, at {@link SwingBone#RATE} whatever the frame rate. Each step takes the
 * incoming pose as it was at that moment. A frame between two steps tries the next one, on the pose carried on at its
 * present speed, and shows a blend of the two; so it is neither late nor jerky.
 */
final class Simulation {
    /** In steps. After a longer frame there is no telling how the character moved, so the bones settle. */
    private static final float LONGEST_FRAME = 30;

    /** In sizes of the character: a move of more than this, and this much more for each step, is a teleport. */
    private static final float JUMP = 0.25f, JUMP_PER_STEP = 0.1f;

    /** In sizes of the character: the shortest bone that turns. */
    private static final float SHORTEST = 2e-4f;

    private static final int SETTLING_STEPS = 300;

    /** The share of the velocity that is kept in each of those. */
    private static final float SETTLING_INERTIA = 0.85f;

    /** In sizes of the character a step. */
    private static final float STILL = 4e-7f;

    /** In sizes of the character: after a push that is shorter than this, what is left needs no further round. */
    private static final float SLIGHT = 1e-3f;

    /** By depth: parents come first, and neighbours are of different strands, which a processor can work on at once. */
    private final SwingBone[] bones;

    private final Collider[] colliders;
    private final InertialSpace space;
    private final float size;
    private final FixedStepClock clock = new FixedStepClock(SwingBone.RATE);

    /** Of the first bone's head, in model units a step. */
    private final Vector3f headVelocity = new Vector3f();

    private final Vector3f point = new Vector3f();
    private final Vector3f normal = new Vector3f(), scratch = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    Simulation(List<? extends SwingBone> bones, int center, float size) {
        this.bones = bones.stream()
                .sorted(Comparator.comparingInt(each -> each.depth))
                .toArray(SwingBone[]::new);
        colliders = bones.stream()
                .flatMap(each -> Arrays.stream(each.colliders.all))
                .distinct()
                .toArray(Collider[]::new);
        space = new InertialSpace(center);
        this.size = size;
    }

    IntStream joints() {
        return Arrays.stream(bones).mapToInt(each -> each.joint);
    }

    /** Swings the pose, and returns the number of steps that it took. */
    int solve(Pose pose, Placement placement, float dt, boolean fresh) {
        if (space.update(pose, placement) && !fresh) {
            carry();
        }
        float[] matrices = pose.modelMatrices();
        for (Collider collider : colliders) {
            collider.place(pose);
        }
        clock.advance(dt);
        int steps = 0;
        if (fresh) {
            headVelocity.zero();
        }
        if (fresh || !(clock.ahead() >= 0 && clock.ahead() <= LONGEST_FRAME) || hasJumped(matrices)) {
            steps = settle(matrices);
        }
        for (; clock.isStepDue(); steps++) {
            step(matrices, clock.step(), true);
        }
        if (!clock.isOnStep()) {
            step(matrices, 1 / clock.ahead(), false);
        }
        turnJoints(pose, matrices);
        return steps;
    }

    private void carry() {
        for (SwingBone each : bones) {
            each.carry(space, scratch);
        }
        for (Collider collider : colliders) {
            collider.carry(space);
        }
        space.carryVector(headVelocity.x, headVelocity.y, headVelocity.z, headVelocity);
    }

    /** A move that is as fast as the one before is no jump: the character may ride in something fast. */
    private boolean hasJumped(float[] matrices) {
        float steps = clock.ahead(), most = size * (JUMP + JUMP_PER_STEP * steps);
        BoneEnd head = bones[0].head;
        Vector3f move = head.in(matrices, scratch).sub(head.lastX, head.lastY, head.lastZ);
        boolean smooth =
                move.length() <= most || move.fma(-steps, headVelocity, point).length() <= most;
        if (!clock.isOnStep()) {
            move.div(steps, headVelocity);
        }
        return !smooth;
    }

    /** Comes to rest: at once where only forces act, and by damped steps against colliders. */
    private int settle(float[] matrices) {
        clock.restart();
        for (Collider collider : colliders) {
            collider.settle();
        }
        for (SwingBone each : bones) {
            each.settle(matrices, scratch);
            each.beginStep(matrices, 1, scratch, turn);
            each.balance(scratch, turn);
            findTurn(each);
            each.keep();
            each.slow(0);
        }
        int steps = 0;
        for (boolean moving = true; moving && steps < SETTLING_STEPS; steps++) {
            step(matrices, 1, true);
            moving = false;
            for (SwingBone each : bones) {
                moving |= each.slow(SETTLING_INERTIA) > STILL * size;
            }
        }
        return steps;
    }

    private void step(float[] matrices, float share, boolean keep) {
        float moved = moveColliders(share, keep);
        for (SwingBone each : bones) {
            each.beginStep(matrices, share, scratch, turn);
            each.predict(scratch, turn);
            findTurn(each);
            boolean limited = each.limit(scratch, turn);
            each.colliders.collidersMoved(moved);
            if (collide(each) || limited) {
                findTurn(each);
            }
            if (keep) {
                each.keep();
            }
        }
    }

    private void findTurn(SwingBone bone) {
        bone.findTurn(SHORTEST * size, scratch, point, turn);
    }

    private float moveColliders(float share, boolean keep) {
        float most = 0;
        for (Collider collider : colliders) {
            most = Math.max(most, collider.moveTo(share));
            if (keep) {
                collider.keep();
            }
        }
        return most;
    }

    /** Returns whether it moved the tail. */
    private boolean collide(SwingBone bone) {
        if (!bone.colliders.find(bone.x, bone.y, bone.z, bone.radius())) {
            return false;
        }
        float first = pushOut(bone), pushed = first;
        for (int round = 1; round < bone.collisionRounds() && pushed > SLIGHT * size; round++) {
            pushed = pushOut(bone);
        }
        return first > 0;
    }

    /** Pushes a tail out of each collider in turn, and returns by how much in all. */
    private float pushOut(SwingBone bone) {
        NearColliders near = bone.colliders;
        Vector3f end = point.set(bone.x, bone.y, bone.z);
        float pushed = 0, radius = bone.radius();
        for (int index = near.next(0); index < near.all.length; index = near.next(index + 1)) {
            float depth = near.depth(index, end, scratch, normal);
            if (depth > 0) {
                bone.push(normal, depth);
                pushed += depth;
                end.set(bone.x, bone.y, bone.z);
                near.find(end.x, end.y, end.z, radius);
            }
        }
        return pushed;
    }

    private void turnJoints(Pose pose, float[] matrices) {
        float share = clock.isOnStep() ? 0 : clock.ahead();
        for (SwingBone each : bones) {
            each.turnJoint(pose.locals(), matrices, pose.skeleton().parent(each.joint), share, turn);
            if (each.parent == null) {
                pose.changed(each.joint);
            }
        }
    }

    /** How deep the deepest tail of a pose is in a collider. */
    float depth(Pose pose) {
        if (colliders.length == 0) {
            return 0;
        }
        for (Collider collider : colliders) {
            collider.place(pose);
        }
        float moved = moveColliders(1, false), deepest = 0;
        float[] matrices = pose.modelMatrices();
        for (SwingBone each : bones) {
            NearColliders near = each.colliders;
            near.collidersMoved(moved);
            each.in(matrices, point);
            near.find(point.x, point.y, point.z, each.radius());
            for (int index = near.next(0); index < near.all.length; index = near.next(index + 1)) {
                float depth = near.depth(index, point, scratch, normal);
                deepest = depth > deepest ? depth : deepest;
            }
        }
        return deepest;
    }

    void visitState(StateVisitor visitor) {
        clock.visitState(visitor);
        space.visitState(visitor);
        visitor.vector(headVelocity);
        for (SwingBone each : bones) {
            each.visitState(visitor);
        }
        for (Collider collider : colliders) {
            collider.visitState(visitor);
        }
    }
}
