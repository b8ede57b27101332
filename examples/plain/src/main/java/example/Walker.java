package example;

import static dev.sinew.humanoid.Slot.RIGHT_HAND;

import dev.sinew.feet.FootPlacement;
import dev.sinew.feet.Stride;
import dev.sinew.gaze.LookAt;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.ground.HeightfieldGround;
import dev.sinew.ground.MovingGround;
import dev.sinew.hand.HandPose;
import dev.sinew.hand.HandShape;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.limb.LimbIk;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * With no engine: a character climbs stairs, goes down a slope and stops to dance on a moving platform. It
 * looks at a ball, holds a torch and lets go.
 */
public final class Walker {
    static final float LET_GO_AT = 4;
    static final float PLATFORM_AT = 8, PLATFORM_REACH = 1.2f, PLATFORM_HEIGHT = 0.15f;

    private static final Vector3fc DOWN = new Vector3f(0, -1, 0);
    private static final Quaternionfc AHEAD = new Quaternionf();

    final Model model = Mannequin.model();
    final Humanoid body = Humanoid.detect(model.skeleton());
    final MovingGround platform = new MovingGround(deck());
    final Ground ground = Ground.join(stairsAndSlope(), platform);
    final Rig rig = new Rig(body).ground(ground);
    final Pose solved = new Pose(model.skeleton());
    final Vector3f ball = new Vector3f();
    final Vector3f torch = new Vector3f();

    final List<Vector3f> footsteps = new ArrayList<>();

    private final Stride stride = rig.add(Stride.of(body));
    private final Vector3f sway = new Vector3f();
    private final Motion motion = new Motion(body, model.clip("idle"), model.clip("walk"), stride);
    private final Pose animated = new Pose(model.skeleton());
    private final Target gaze = Target.inWorld();
    private final Target grip = Target.inWorld();
    private final LimbIk arm = rig.add(LimbIk.of(body, RIGHT_HAND).target(grip));
    private final HandPose fingers = rig.add(HandPose.of(body, RIGHT_HAND).shape(HandShape.GRIP));
    private final Vector3f position = new Vector3f();
    private final GroundHit hit = new GroundHit();
    private float time;

    Walker() {
        rig.add(FootPlacement.of(body).lock(true))
                .onFootstep((foot, place, normal) -> footsteps.add(new Vector3f(place)));
        rig.add(LookAt.of(body).bones(3).target(gaze));
    }

    /** One frame. A renderer would go on with {@code model.skins().get(0).matrices(solved, matrices)}. */
    void update(float dt) {
        time += dt;
        float swayed = 0.3f * (float) Math.sin(1.5 * time) - sway.x;
        platform.moveTo(sway.add(swayed, 0, 0), AHEAD, dt);
        position.x += Math.abs(position.z - PLATFORM_AT) < PLATFORM_REACH ? swayed : 0;
        position.z += Motion.speed(time) * dt;
        position.y = heightAt(position.x, position.z);
        gaze.position(position.add((float) Math.sin(time), 1.8f, 2, ball));
        grip.position(position.add(-0.25f, 1.2f, 0.3f, torch));
        if (time >= LET_GO_AT && arm.isHolding()) {
            arm.letGo(0.4f);
            fingers.shape(HandShape.RELAXED);
        }

        motion.advance(dt, animated);
        rig.place(position, AHEAD);
        rig.solve(animated, dt, solved);
    }

    Vector3f inWorld(Slot slot, Vector3f dest) {
        return rig.placement().pointToWorld(solved.modelPosition(body.joint(slot), dest), dest);
    }

    float heightAt(float x, float z) {
        return ground.raycast(new Vector3f(x, 2, z), DOWN, 4, Ground.ALL_LAYERS, hit) ? 2 - hit.distance() : 0;
    }

    /** Five steps of 17 by 30 cm from 1.5 m on, a landing, and a slope down from 4 m to 6.2 m. */
    private static Ground stairsAndSlope() {
        float[][] rows = new float[1300][200];
        float spacing = 0.01f;
        for (int row = 0; row < rows.length; row++) {
            float z = row * spacing - 1;
            float stairs = 0.17f * (float) Math.min(5, Math.ceil((z - 1.5f) / 0.3f)), slope = 0.85f * (6.2f - z) / 2.2f;
            Arrays.fill(rows[row], Math.max(0, Math.min(stairs, slope)));
        }
        return new HeightfieldGround(new Vector3f(-1, 0, -1), spacing, rows);
    }

    private static Ground deck() {
        Vector3f corner = new Vector3f(-PLATFORM_REACH, PLATFORM_HEIGHT, PLATFORM_AT - PLATFORM_REACH);
        return new HeightfieldGround(corner, 2 * PLATFORM_REACH, new float[2][2]);
    }

    public static void main(String[] arguments) {
        Walker walker = new Walker();
        System.out.println("time  left ankle  ground under it  wrist to torch");
        for (int frame = 1; frame <= 9 * 60; frame++) {
            walker.update(1 / 60f);
            if (frame % 30 == 0) {
                Vector3f ankle = walker.inWorld(Slot.LEFT_FOOT, new Vector3f());
                float gap = walker.inWorld(RIGHT_HAND, new Vector3f()).distance(walker.torch);
                System.out.printf(
                        "%4.1f  %10.3f  %15.3f  %14.3f%n",
                        walker.time, ankle.y, walker.heightAt(ankle.x, ankle.z), gap);
            }
        }
        System.out.println(walker.footsteps.size() + " footsteps");
    }
}
