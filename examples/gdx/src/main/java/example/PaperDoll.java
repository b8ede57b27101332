package example;

import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import dev.sinew.gaze.LookAt;
import dev.sinew.gdx.Cutout;
import dev.sinew.limb.LimbIk;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A cut-out figure, in pixels, that bobs on planted feet and watches and reaches for a ball. */
final class PaperDoll {
    final Vector2 ball = new Vector2();
    final Cutout figure;

    private final int hips;
    private float time;

    /** All that it is cut from. */
    record Pictures(TextureRegion limb, TextureRegion farLimb, TextureRegion trunk, TextureRegion head) {}

    PaperDoll(Pictures pictures) {
        Skeleton.Builder bones = Skeleton.builder();
        hips = bones.add("hips", Skeleton.NONE, 0, 76, 0);
        int chest = bones.add("chest", hips, 0, 52, 0);
        bones.add("head", chest, 0, 12, 0);
        for (String side : List.of("far", "near")) {
            bones.add(
                    side + "Foot",
                    bones.add(side + "Shin", bones.add(side + "Thigh", hips, 0, 0, 0), 0, -40, 0),
                    0,
                    -40,
                    0);
            bones.add(
                    side + "Hand",
                    bones.add(side + "Forearm", bones.add(side + "Arm", chest, 0, 0, 0), 0, -32, 0),
                    0,
                    -32,
                    0);
        }
        figure = new Cutout(bones.build()).place(110, 40, 0, 1, 1);
        limbs("far", pictures.farLimb);
        figure.picture("hips", pictures.trunk, -15, -10, 30, 74).picture("head", pictures.head, -17, -2, 36, 36);
        limbs("near", pictures.limb);

        Rig rig = figure.rig();
        Target watched = figure.target(ball);
        rig.add(LimbIk.of("nearHand").plane(Cutout.PLANE).bendSide(1).target(watched));
        rig.add(LimbIk.of("nearFoot").plane(Cutout.PLANE).bendSide(-1).target(planted(-18)));
        rig.add(LimbIk.of("farFoot").plane(Cutout.PLANE).bendSide(-1).target(planted(22)));
        rig.add(LookAt.of("head")
                .plane(Cutout.PLANE)
                .forward(new Vector3f(1, 0, 0))
                .target(watched));
    }

    void update(float dt) {
        time += dt;
        ball.set(152 + 10 * MathUtils.cos(2 * time), 160 + 30 * MathUtils.sin(2 * time));
        figure.animatedPose().set(hips, 0, 66 + 7 * MathUtils.sin(3 * time), -0.08f);
        figure.update(dt);
    }

    private void limbs(String side, TextureRegion picture) {
        figure.picture(side + "Thigh", picture, -8, -46, 16, 52)
                .picture(side + "Shin", picture, -6, -44, 12, 48)
                .picture(side + "Foot", picture, -6, -6, 24, 10)
                .picture(side + "Arm", picture, -6, -36, 12, 42)
                .picture(side + "Forearm", picture, -5, -35, 10, 39);
    }

    private static Target planted(float x) {
        return Target.inCharacterSpace().position(x, 0, 0).rotation(new Quaternionf());
    }
}
