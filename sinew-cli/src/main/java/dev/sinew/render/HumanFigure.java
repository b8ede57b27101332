package dev.sinew.render;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.humanoid.Slot.Side;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import org.joml.Vector3f;

/** Lays out a humanoid from its slots alone, which leaves out twist bones, controls and mesh nodes. */
final class HumanFigure {
    private static final float FINGER = 0.005f;

    private final Humanoid body;
    private final Figure figure;

    private HumanFigure(Humanoid body) {
        this.body = body;
        figure = new Figure(
                body.referencePose(new Pose(body.skeleton())),
                body.up(new Vector3f()),
                body.forward(new Vector3f()),
                body.height());
    }

    static Figure of(Humanoid body) {
        HumanFigure maker = new HumanFigure(body);
        maker.figure.stub(body.joint(Slot.HIPS), new Vector3f(), new Vector3f(), 0.034f, Palette.CENTRE);
        body.joints().keySet().forEach(maker::add);
        return maker.figure;
    }

    private void add(Slot slot) {
        Slot above = mappedAbove(slot);
        if (above == slot || slot == Slot.JAW || slot.on(Side.LEFT) == Slot.LEFT_EYE) {
            return;
        }
        figure.rod(body.joint(above), body.joint(slot), girthUpTo(slot), Figure.colourOf(slot.side()));
        if (slot == Slot.HEAD) {
            addHead();
        } else if (slot.side() != Side.CENTER
                && body.joints().keySet().stream().noneMatch(other -> other != slot && mappedAbove(other) == slot)) {
            addTip(slot, figure.position(body.joint(slot)).sub(figure.position(body.joint(above))));
        }
    }

    private Slot mappedAbove(Slot slot) {
        Slot above = slot.parent();
        while (above != null && !body.has(above)) {
            above = above.parent();
        }
        return above == null ? slot : above;
    }

    private static float girthUpTo(Slot slot) {
        return switch (slot.on(Side.LEFT)) {
            case SPINE, CHEST, UPPER_CHEST, NECK -> 0.03f;
            case LEFT_LOWER_LEG -> 0.029f;
            case LEFT_FOOT -> 0.022f;
            case LEFT_UPPER_LEG, LEFT_LOWER_ARM -> 0.02f;
            case HEAD, LEFT_SHOULDER, LEFT_UPPER_ARM, LEFT_HAND, LEFT_TOES -> 0.016f;
            default -> FINGER;
        };
    }

    /** A ball with a nose and eyes, which show the gaze. */
    private void addHead() {
        int head = body.joint(Slot.HEAD);
        Vector3f middle = offset(0.045f, 0.005f, 0);
        figure.stub(head, middle, middle, 0.055f, Palette.CENTRE);
        figure.stub(head, offset(0.04f, 0.04f, 0), offset(0.04f, 0.078f, 0), 0.011f, Palette.FRONT);
        for (float left : new float[] {-0.022f, 0.022f}) {
            figure.stub(head, offset(0.06f, 0.049f, left), offset(0.06f, 0.049f, left), 0.009f, Palette.INK);
        }
    }

    /** The last bone of a limb or finger has no slot at its end. */
    private void addTip(Slot slot, Vector3f lastBone) {
        int joint = body.joint(slot);
        Vector3f tip = switch (slot.on(Side.LEFT)) {
            case LEFT_FOOT -> offset(0.012f - body.ankleHeight() / figure.size, 0.09f, 0);
            case LEFT_TOES -> offset(0, 0.03f, 0);
            case LEFT_HAND -> towardsChild(joint, lastBone).normalize(0.06f * figure.size);
            case LEFT_LOWER_ARM -> towardsChild(joint, lastBone).normalize(lastBone.length());
            default -> lastBone.mul(0.7f);
        };
        float girth = girthUpTo(slot) == FINGER ? 0.8f * FINGER : 0.014f;
        figure.stub(joint, new Vector3f(), tip, girth, Figure.colourOf(slot.side()));
    }

    private Vector3f towardsChild(int joint, Vector3f otherwise) {
        Skeleton skeleton = body.skeleton();
        return Arrays.stream(skeleton.children(joint))
                .mapToObj(child -> figure.position(child).sub(figure.position(joint)))
                .filter(towards -> towards.dot(otherwise) > 0.5f * towards.length() * otherwise.length())
                .findFirst()
                .orElse(new Vector3f(otherwise));
    }

    private Vector3f offset(float up, float forward, float left) {
        return figure.up
                .cross(figure.forward, new Vector3f())
                .mul(left)
                .fma(up, figure.up)
                .fma(forward, figure.forward)
                .mul(figure.size);
    }
}
