package dev.sinew.legs.contact;

import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.Legs;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Tells whether a clip ends as it begins, wherever it has travelled. Points are in {@link BodySpace}. */
final class LoopSearch {
    /** How far a loop's hips, knees and feet may end from where they began, in leg lengths. */
    private static final float SEAM = 0.03f;

    /** The same for its head and hands, which need not match so well for the legs to loop. */
    private static final float UPPER_SEAM = 0.2f;

    /** A lap that turns the hips by less than this only sways. */
    private static final float SWAY = Trig.radians(3);

    /** In seconds: the feet are compared this often, which no step slips between. */
    private static final float STEP_PROBE = 0.1f;

    private static final Vector3fc UP = new Vector3f(0, 1, 0);

    private final SampledClip clip;
    private final BodySpace space;
    private final int last;

    /** The root, and then the legs' hips, knees and feet. */
    private final int[] lowerBody;

    /** Those, and the head and hands. */
    private final int[] wholeBody;

    private final int[] feet;

    private LoopSearch(Legs legs, SampledClip clip) {
        this.clip = clip;
        space = new BodySpace(legs);
        last = clip.times.count() - 1;
        feet = legs.stream().mapToInt(leg -> leg.foot).toArray();
        lowerBody = Stream.of(
                        IntStream.of(legs.root),
                        legs.stream().mapToInt(leg -> leg.hip),
                        legs.stream().mapToInt(leg -> leg.knee),
                        IntStream.of(feet))
                .flatMapToInt(joints -> joints)
                .toArray();
        Humanoid body = legs.humanoid;
        IntStream ends = body == null
                ? IntStream.of(legs.head)
                : IntStream.of(legs.head, body.joint(Slot.LEFT_HAND), body.joint(Slot.RIGHT_HAND));
        wholeBody = IntStream.concat(IntStream.of(lowerBody), ends.filter(joint -> joint != Skeleton.NONE))
                .toArray();
    }

    static Lap of(Legs legs, SampledClip clip) {
        return clip.times.count() > 4 && clip.first == 0 ? new LoopSearch(legs, clip).find() : Lap.NONE;
    }

    /** A loop's last frame is its first again, or is one step short of it. */
    private Lap find() {
        Vector3f[] begin = at(0, lowerBody), closed = at(last, lowerBody), open = after(last - 1, last, lowerBody);
        // A step beyond the end is a guess, as good as the same guess is at the last frame and at the first.
        float doubt = farthest(after(last - 2, last - 1, lowerBody), closed) + farthest(after(2, 1, lowerBody), begin);
        float closedGap = gap(begin, closed), openGap = gap(begin, open);
        boolean isClosed = closedGap <= openGap;
        if ((isClosed ? closedGap > SEAM : openGap > SEAM + doubt) || onlyDrifts()) {
            return Lap.NONE;
        }
        // One who picks something up ends on the same feet, but with the hands elsewhere.
        if (gap(at(0, wholeBody), isClosed ? at(last, wholeBody) : after(last - 1, last, wholeBody)) >= UPPER_SEAM) {
            return Lap.NONE;
        }
        Vector3f[] finish = isClosed ? closed : open;
        Vector3f end = new Vector3f(finish[0]);
        end.y = Math.abs(end.y - begin[0].y) < SEAM ? begin[0].y : end.y;
        return new Lap(isClosed ? last : last + 1, turnBetween(begin, finish), begin[0], end);
    }

    /** A body that glides along without a step also ends as it began, but a loop's feet could not be pinned. */
    private boolean onlyDrifts() {
        Vector3f[] begin = at(0, feet);
        for (int frame = 0; frame <= last; frame += Math.max(1, clip.samples(STEP_PROBE))) {
            Vector3f[] now = at(frame, feet);
            Vector3f glide = now[0].sub(begin[0], new Vector3f());
            for (int foot = 1; foot < feet.length; foot++) {
                if (now[foot].sub(begin[foot]).distance(glide) > SEAM || Math.abs(now[foot].y) > SEAM) {
                    return false;
                }
            }
        }
        return farthest(begin, at(last, feet)) > SEAM / 3;
    }

    private static float gap(Vector3f[] begin, Vector3f[] finish) {
        Quaternionf lap = Lap.rotation(turnBetween(begin, finish));
        return farthest(
                Arrays.stream(begin)
                        .map(point -> Rotations.rotate(lap, point.sub(begin[0], new Vector3f()), new Vector3f())
                                .add(finish[0]))
                        .toArray(Vector3f[]::new),
                finish);
    }

    /** How far the line between the first pair of hips has turned. */
    private static float turnBetween(Vector3f[] begin, Vector3f[] finish) {
        Vector3f from = begin[1].sub(begin[2], new Vector3f()), to = finish[1].sub(finish[2], new Vector3f());
        float angle = Vectors.signedAngle(from.mul(1, 0, 1), to.mul(1, 0, 1), UP);
        return Math.abs(angle) > SWAY ? angle : 0;
    }

    private Vector3f[] at(int frame, int[] joints) {
        Pose pose = clip.pose(frame, new Pose(clip.clip.skeleton()));
        return IntStream.of(joints)
                .mapToObj(joint -> space.position(pose, joint))
                .toArray(Vector3f[]::new);
    }

    /** Where the joints would be after one more step like that from one frame to the other. */
    private Vector3f[] after(int from, int through, int[] joints) {
        Vector3f[] next = at(from, joints), passed = at(through, joints);
        Arrays.setAll(next, i -> next[i].lerp(passed[i], 2));
        return next;
    }

    private static float farthest(Vector3f[] a, Vector3f[] b) {
        return Filters.quantile(Filters.of(a.length, i -> a[i].distance(b[i])), 1);
    }
}
