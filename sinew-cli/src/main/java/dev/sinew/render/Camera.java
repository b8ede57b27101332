package dev.sinew.render;

import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A view that follows its subject from one direction and distance, so that moments can be compared. */
final class Camera {
    private static final float TAN_HALF_VIEW = 0.24f;
    private static final float MARGIN = 1.13f;
    private static final float SMOOTHING_SECONDS = 0.6f;

    final Vector3fc up;
    final Vector3fc right;
    /** From the subject to the eye. */
    final Vector3fc back;

    final int width;
    final int height;
    /** How far from the subject's centre anything is seen, in scene units. */
    final float reach;

    private final Vector3fc top;
    private final List<Vector3f> centres = new ArrayList<>();
    private final float distance;

    /** The points that must be in view at a time. */
    record Subject(float time, List<Vector3f> points) {}

    /**
     * @param size the character's, in scene units
     * @param width in pixels, or 0 for one that suits the subject
     */
    Camera(Shot shot, Vector3fc up, Vector3fc back, float size, int width, int height) {
        List<Subject> subjects = shot.subjects;
        float leastSize = shot.isCloseUp() ? size / 4 : size;
        this.up = up;
        this.back = back;
        this.height = height;
        right = up.cross(back, new Vector3f()).normalize();
        top = back.cross(right, new Vector3f());
        List<Vector3f> middles = subjects.stream().map(this::middle).toList();
        List<Vector3f> offsets = new ArrayList<>();
        for (Subject subject : subjects) {
            Vector3f centre = shot.isCloseUp() ? middle(subject) : steadied(subjects, middles, subject.time());
            centres.add(centre);
            subject.points().forEach(point -> offsets.add(toView(point.sub(centre, new Vector3f()))));
        }
        Vector3f extent = new Vector3f(leastSize / 4);
        offsets.forEach(offset -> extent.max(offset.absolute(new Vector3f())));
        float aspect = shot.isCloseUp() ? 1 : Math.max(0.8f, Math.min(1.5f, extent.x / extent.y));
        this.width = width > 0 ? width : 2 * Math.round(height * aspect / 2);
        float farthest = leastSize / 4 / TAN_HALF_VIEW;
        for (Vector3f offset : offsets) {
            float off = Math.max(Math.abs(offset.x) * height / this.width, Math.abs(offset.y));
            farthest = Math.max(farthest, offset.z + MARGIN * off / TAN_HALF_VIEW);
        }
        distance = farthest;
        float around = Math.max(0.75f * distance, 2.2f * (float) Math.hypot(extent.x, extent.z));
        reach = shot.isCloseUp() ? Math.max(size, around) : around;
    }

    /** What the camera looks at for the subject of this index. */
    Vector3fc centre(int subject) {
        return centres.get(subject);
    }

    /** Takes a scene point to (column × w, row × w, depth, w). */
    Matrix4f projection(Vector3fc centre) {
        float focal = height / 2f / TAN_HALF_VIEW;
        return new Matrix4f(focal, 0, 0, 0, 0, -focal, 0, 0, -width / 2f, -height / 2f, -1, -1, 0, 0, 0, 0)
                .mul0(new Matrix4f()
                        .translate(0, 0, -distance)
                        .lookAlong(back.negate(new Vector3f()), up)
                        .translate(centre.negate(new Vector3f())));
    }

    private Vector3f toView(Vector3fc vector) {
        return new Vector3f(vector.dot(right), vector.dot(top), vector.dot(back));
    }

    private Vector3f middle(Subject subject) {
        Vector3f least = new Vector3f(Float.MAX_VALUE), most = new Vector3f(-Float.MAX_VALUE);
        for (Vector3f point : subject.points()) {
            least.min(toView(point));
            most.max(toView(point));
        }
        Vector3f middle = least.add(most).mul(0.5f);
        return new Vector3f().fma(middle.x, right).fma(middle.y, top).fma(middle.z, back);
    }

    /** The mean over a window that narrows at the ends, so as not to lag behind a subject at a steady speed. */
    private static Vector3f steadied(List<Subject> subjects, List<Vector3f> middles, float time) {
        float toEnd = Math.min(
                time - subjects.get(0).time(), subjects.get(subjects.size() - 1).time() - time);
        float window = Math.min(SMOOTHING_SECONDS, toEnd) + 1e-3f, total = 0;
        Vector3f sum = new Vector3f();
        for (int i = 0; i < subjects.size(); i++) {
            float weight = Math.max(0, 1 - Math.abs(subjects.get(i).time() - time) / window);
            sum.fma(weight, middles.get(i));
            total += weight;
        }
        return sum.div(total);
    }
}
