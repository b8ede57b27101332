package dev.sinew.bench;

import static dev.sinew.bench.FrameWorkload.CHARACTERS;
import static dev.sinew.bench.FrameWorkload.DT;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.crowd.Crowd;
import dev.sinew.crowd.Member;
import dev.sinew.feet.FootPlacement;
import dev.sinew.feet.Stride;
import dev.sinew.gaze.LookAt;
import dev.sinew.ground.GroundHit;
import dev.sinew.ground.HeightfieldGround;
import dev.sinew.hand.HandPose;
import dev.sinew.hand.HandShape;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Mannequin;
import dev.sinew.limb.LimbIk;
import dev.sinew.motion.BlendSpace;
import dev.sinew.retarget.ClipRetargeter;
import dev.sinew.retarget.Retargeter;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import java.util.List;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * The {@link FrameWorkload}'s characters as a game has them. Each blends an idle and a walk that turn every joint, and
 * walks a circle over rough hills with stride, locked feet, two arms, a three-bone look-at and two hand poses.
 */
final class GameWorkload {
    /** Frames for one lap of the circle, which makes about 1 m/s. */
    static final int LAP = 1920;

    private static final float RADIUS = 5, SPACING = 0.25f;
    private static final int CELLS = 64;

    private final FrameWorkload plain = new FrameWorkload();
    final Humanoid body = plain.body;
    final HeightfieldGround ground = hills();

    private final BlendSpace gait = BlendSpace.of(body, clip("idle"), clip("walk"));
    private final Vector3f[] positions = new Vector3f[LAP];
    private final Quaternionf[] facings = new Quaternionf[LAP];

    GameWorkload() {
        GroundHit hit = new GroundHit();
        for (int frame = 0; frame < LAP; frame++) {
            facings[frame] = new Quaternionf().rotationY((float) (2 * Math.PI * frame / LAP));
            positions[frame] = facings[frame].transform(new Vector3f(-RADIUS, 10, 0));
            ground.raycast(positions[frame], new Vector3f(0, -1, 0), 20, -1, hit);
            positions[frame].y -= hit.distance();
        }
    }

    /** The speed is between the two clips', so both are always sampled. Characters start at different phases. */
    BlendSpace gait(int character) {
        BlendSpace own = gait.copy().speed((float) (2 * Math.PI * RADIUS / (LAP * DT)));
        own.advance(plain.phase(character), new Pose(body.skeleton()));
        return own;
    }

    Rig rig(int character) {
        Rig rig = new Rig(body).ground(ground);
        Vector3f[] goals = FrameWorkload.goals(character);
        rig.add(Stride.of(body));
        rig.add(FootPlacement.of(body).lock(true));
        rig.add(LimbIk.of(body, Slot.LEFT_HAND).target(Target.inCharacterSpace().position(goals[2])));
        rig.add(LimbIk.of(body, Slot.RIGHT_HAND)
                .target(Target.inCharacterSpace().position(goals[3])));
        rig.add(LookAt.of(body).bones(3).target(Target.inCharacterSpace().position(goals[4])));
        rig.add(HandPose.of(body, Slot.LEFT_HAND).shape(HandShape.GRIP));
        rig.add(HandPose.of(body, Slot.RIGHT_HAND).shape(HandShape.TRIGGER));
        return rig;
    }

    /** Adds a character, with the gait and the goals that it has alone, to a crowd of {@link #rig}'s definition. */
    Member join(Crowd crowd, int character) {
        Member member = crowd.join(plain.clip).blendSpace(gait(character));
        List<Target> targets = member.rig().ground(ground).targetsInUse();
        Vector3f[] goals = FrameWorkload.goals(character);
        for (int i = 0; i < targets.size(); i++) {
            targets.get(i).position(goals[2 + i]);
        }
        return member;
    }

    /** Puts a character on the ground where it is in a frame. They are spread evenly round the circle. */
    void place(Rig rig, int character, int frame) {
        int at = (frame + character * (LAP / CHARACTERS)) % LAP;
        rig.place(positions[at], facings[at]);
    }

    /** Slopes of up to 15°, with bumps of 3 cm. */
    private static HeightfieldGround hills() {
        Random random = new Random(3);
        float[][] rows = new float[CELLS + 1][CELLS + 1];
        for (int z = 0; z <= CELLS; z++) {
            for (int x = 0; x <= CELLS; x++) {
                rows[z][x] = (float) (0.3 * Math.sin(0.2 * x) * Math.cos(0.15 * z)) + random.nextFloat(-0.03f, 0.03f);
            }
        }
        return new HeightfieldGround(new Vector3f(-CELLS * SPACING / 2, 0, -CELLS * SPACING / 2), SPACING, rows);
    }

    /** The mannequin's clip on this skeleton, at 30 keys a second. Joints that it leaves still wobble. */
    private Clip clip(String name) {
        Retargeter retargeter = Retargeter.of(Humanoid.detect(Mannequin.model().skeleton()), body);
        Clip moved = ClipRetargeter.of(retargeter, Mannequin.model().clip(name)).bake();
        KeyTimes times = KeyTimes.spanning(moved.duration(), 1 / 30.0);
        ClipRecorder recorder = new ClipRecorder(body.skeleton(), times);
        Pose pose = new Pose(body.skeleton());
        Quaternionf rotation = new Quaternionf();
        for (int key = 0; key < times.count(); key++) {
            moved.sample(times.time(key), pose);
            float wobble = 0.002f * (float) Math.sin(2 * Math.PI * times.time(key) / moved.duration());
            for (int joint = 0; joint < body.skeleton().jointCount(); joint++) {
                pose.setRotation(joint, pose.rotation(joint, rotation).rotateY(wobble));
            }
            recorder.add(pose);
        }
        return recorder.build(name);
    }
}
