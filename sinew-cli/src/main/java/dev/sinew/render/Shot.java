package dev.sinew.render;

import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * What one row of panels looks at: the whole character or a close-up. A character that is drawn beside it is brought
 * into its scene, so that one camera serves both.
 */
final class Shot {
    /** The least that a close-up shows around its part, in figure sizes. */
    private static final float CLOSE_UP_REACH = 0.11f;
    /** A close-up holds its part with this much room, to show what the part meets. */
    private static final float CLOSE_UP_ROOM = 1.5f;

    /** Empty for the whole character. */
    final String name;

    final List<Camera.Subject> subjects = new ArrayList<>();
    /** For each moment, from the scene of the character beside into the main one's. */
    final List<Matrix4fc> besideToMain = new ArrayList<>();

    private Shot(String name) {
        this.name = name;
    }

    /** The two characters stand on the same spot. */
    static Shot whole(Actor main, @Nullable Actor beside, Matrix4fc alike) {
        Shot shot = new Shot("");
        for (int moment = 0; moment < main.moments.size(); moment++) {
            List<Vector3f> points = main.outline(moment);
            if (beside != null) {
                Matrix4fc into = shot.place(alike, beside.standpoint(moment), main.standpoint(moment));
                beside.outline(moment).forEach(point -> points.add(into.transformPosition(point)));
            }
            shot.subjects.add(new Camera.Subject(main.moments.get(moment).time(), points));
        }
        return shot;
    }

    /** The two characters have the joint in the same place. */
    static Shot closeUp(String name, int joint, Actor main, @Nullable Actor beside, Matrix4fc alike) {
        Shot shot = new Shot(name);
        CloseUp part = new CloseUp(main, joint), other = beside == null ? null : part.on(beside);
        for (int moment = 0; moment < main.moments.size(); moment++) {
            Vector3f at = part.position(moment);
            List<Vector3f> points = part.outline(moment);
            if (other != null) {
                Matrix4fc into = shot.place(alike, other.position(moment), at);
                other.outline(moment).forEach(point -> points.add(into.transformPosition(point)));
            }
            Vector3f middle = new Vector3f();
            points.forEach(point -> middle.fma(1f / points.size(), point));
            points.forEach(point -> point.lerp(middle, 1 - CLOSE_UP_ROOM));
            for (float sign : new float[] {-1, 1}) {
                points.add(new Vector3f(at).fma(sign * CLOSE_UP_REACH * main.figure.size, main.figure.up));
            }
            shot.subjects.add(new Camera.Subject(main.moments.get(moment).time(), points));
        }
        return shot;
    }

    boolean isCloseUp() {
        return !name.isEmpty();
    }

    /** Gives one character another's up and facing, and its leg length or, if either has no legs, its height. */
    static Matrix4f alike(Actor from, Actor to, boolean byHeight) {
        float scale = !byHeight && from.body != null && to.body != null
                ? to.body.legLength() / from.body.legLength()
                : to.height() / from.height();
        return new Matrix4f()
                .scale(scale)
                .rotateTowards(to.ahead(), to.figure.up)
                .mul(new Matrix4f().rotateTowards(from.ahead(), from.figure.up).invert());
    }

    private Matrix4fc place(Matrix4fc alike, Vector3f from, Vector3fc to) {
        Matrix4f into = new Matrix4f().translate(to).mul(alike).translate(from.negate());
        besideToMain.add(into);
        return into;
    }
}
