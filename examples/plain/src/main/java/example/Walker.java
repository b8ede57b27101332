package example;

import static dev.sinew.humanoid.Slot.RIGHT_HAND;

import dev.sinew.clip.Player;
import dev.sinew.feet.FootPlacement;
import dev.sinew.gaze.LookAt;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.ground.HeightfieldGround;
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
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** With no engine: a character walks over rough ground, looks at a ball, holds a torch and lets go. */
public final class Walker {
    static final float LET_GO_AT = 4;

    private static final Vector3fc DOWN = new Vector3f(0, -1, 0);
    private static final Quaternionfc AHEAD = new Quaternionf();

    final Model model = Mannequin.model();
    final Humanoid body = Humanoid.detect(model.skeleton());
    final Ground ground = roughGround();
    final Rig rig = new Rig(body).ground(ground);
    final Pose solved = new Pose(model.skeleton());
    final Vector3f ball = new Vector3f();
    final Vector3f torch = new Vector3f();

    private final Player player = new Player(model.clip("walk"));
    private final Pose animated = new Pose(model.skeleton());
    private final Target gaze = Target.inWorld();
    private final Target grip = Target.inWorld();
    private final LimbIk arm = rig.add(LimbIk.of(body, RIGHT_HAND).target(grip));
    private final HandPose fingers = rig.add(HandPose.of(body, RIGHT_HAND).shape(HandShape.GRIP));
    private final Vector3f position = new Vector3f();
    private final GroundHit hit = new GroundHit();
    private float time;

    Walker() {
        rig.add(FootPlacement.of(body));
        rig.add(LookAt.of(body).bones(3).target(gaze));
    }

    /** One frame. A renderer would go on with {@code model.skins().get(0).matrices(solved, matrices)}. */
    void update(float dt) {
        time += dt;
        position.z = Mannequin.WALK_SPEED * time;
        position.y = heightAt(position.x, position.z);
        gaze.position(position.add((float) Math.sin(time), 1.8f, 2, ball));
        grip.position(position.add(-0.25f, 1.2f, 0.3f, torch));
        if (time >= LET_GO_AT && arm.isHolding()) {
            arm.letGo(0.4f);
            fingers.shape(HandShape.RELAXED);
        }

        player.advance(dt, animated);
        rig.place(position, AHEAD);
        rig.solve(animated, dt, solved);
    }

    Vector3f inWorld(Slot slot, Vector3f dest) {
        return rig.placement().pointToWorld(solved.modelPosition(body.joint(slot), dest), dest);
    }

    float heightAt(float x, float z) {
        return ground.raycast(new Vector3f(x, 2, z), DOWN, 4, Ground.ALL_LAYERS, hit) ? 2 - hit.distance() : 0;
    }

    private static Ground roughGround() {
        float[][] rows = new float[60][9];
        for (int z = 0; z < rows.length; z++) {
            for (int x = 0; x < rows[z].length; x++) {
                rows[z][x] = (float) (0.15 * Math.sin(0.35 * z) + 0.08 * Math.sin(0.9 * x + 0.5 * z));
            }
        }
        return new HeightfieldGround(new Vector3f(-1, 0, -1), 0.25f, rows);
    }

    public static void main(String[] arguments) {
        Walker walker = new Walker();
        System.out.println("time  left ankle  ground under it  wrist to torch");
        for (int frame = 1; frame <= 6 * 60; frame++) {
            walker.update(1 / 60f);
            if (frame % 30 == 0) {
                Vector3f ankle = walker.inWorld(Slot.LEFT_FOOT, new Vector3f());
                float gap = walker.inWorld(RIGHT_HAND, new Vector3f()).distance(walker.torch);
                System.out.printf(
                        "%4.1f  %10.3f  %15.3f  %14.3f%n",
                        walker.time, ankle.y, walker.heightAt(ankle.x, ankle.z), gap);
            }
        }
    }
}
