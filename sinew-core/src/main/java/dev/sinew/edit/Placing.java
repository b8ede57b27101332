package dev.sinew.edit;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.clip.sampled.TravelPath;
import dev.sinew.edit.Edits.Switch;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Turns and moves a clip over the ground, and takes its travel and turning out or hands them to a root joint. */
final class Placing {
    /** In legs: a clip that ends further than this from its start travels. */
    private static final float TRAVEL = 0.3f;
    /** It must also end at least this share as far away as it ever gets, or it has come back. */
    private static final float STAYS_AWAY = 0.5f;
    /** In radians: hips that stray further than this from a steady turn are on a course of their own. */
    private static final float YAW_SWAY = Trig.radians(40);
    /** In seconds: a clip that turns faces the way that it does for this long at its start. */
    private static final float OPENING = 0.1f;

    private final EditedBody body;
    private final SampledClip motion;
    /** By sample. Headings run on past a half turn. */
    private final Vector3f[] spots;

    private final float[] headings;

    Placing(EditedBody body, Clip clip) {
        this.body = body;
        motion = body.motion(clip);
        spots = new Vector3f[motion.count];
        headings = new float[motion.count];
        Pose pose = new Pose(body.skeleton);
        for (int i = 0; i < motion.count; i++) {
            spots[i] = body.spot(motion.pose(motion.frame(i), pose));
            float heading = body.heading(pose);
            headings[i] = i == 0 ? heading : headings[i - 1] + Trig.wrap(heading - headings[i - 1]);
        }
    }

    Clip apply(Edits edits, int root, Consumer<String> warnings) {
        if (motion.first > 0) {
            warnings.accept(String.format(
                    Locale.ROOT,
                    "it begins with a calibration pose, not motion. Leave that out by starting at %.3f s.",
                    motion.times.time(motion.first)));
        }
        float turn = edits.has(Switch.FACE_FORWARD) ? -direction() : 0;
        GroundMove placed =
                GroundMove.taking(spots[0], edits.has(Switch.AT_ORIGIN) ? new Vector3f() : spots[0], body.turn(turn));
        boolean inPlace = edits.has(Switch.IN_PLACE), rootMotion = edits.has(Switch.ROOT_MOTION);
        GroundMove[] course = inPlace || rootMotion ? course() : new GroundMove[] {GroundMove.NONE};
        IntFunction<GroundMove> travelled =
                frame -> course[Math.max(0, Math.min(course.length - 1, frame - motion.first))];

        SampledClip frames = SampledClip.of(motion.clip);
        int[] joints = rootMotion ? carriersUnder(root) : body.carriers(motion.clip);
        Carriers carriers = Carriers.of(frames, joints)
                .moved(frame -> inPlace ? travelled.apply(frame).inverse().then(placed) : placed);
        if (!rootMotion) {
            return frames.edited(carriers::place).clip;
        }
        // The root starts under the body. It faces as the body does, unless that is forward but for a sway.
        float facing = Trig.wrap(facing());
        boolean ahead = edits.has(Switch.FACE_FORWARD) || Math.abs(facing) < Looping.VEER;
        Pose standing = body.standing();
        Vector3f home = standing.modelPosition(root, new Vector3f());
        Quaternionf upright = standing.modelRotation(root, new Quaternionf());
        GroundMove start = GroundMove.taking(
                body.axes.withHeight(new Vector3f(home), 0), spots[0], body.turn(ahead ? -turn : facing));
        return frames.edited((pose, frame) -> {
                    GroundMove move = (inPlace ? start : start.then(travelled.apply(frame))).then(placed);
                    pose.setModelPosition(root, move.point(home));
                    pose.setModelRotation(root, move.turn().mul(upright, new Quaternionf()));
                    carriers.place(pose, frame);
                })
                .clip;
    }

    /** From the place where the body stands at rest. A clip that stays near that place has none. */
    ClipTravel travel() {
        Vector3f home = body.spot(body.standing());
        GroundMove start = spots[0].distance(home) > TRAVEL * body.leg
                ? GroundMove.taking(home, spots[0], body.turn(facing()))
                : GroundMove.NONE;
        if (sways() && Arrays.stream(spots).allMatch(spot -> spot.distance(spots[0]) < TRAVEL * body.leg)) {
            return new ClipTravel(KeyTimes.of(0), List.of(start));
        }
        if (Math.abs(Trig.wrap(facing())) > YAW_SWAY) {
            start = GroundMove.taking(home, spots[0], body.turn(facing()));
        }
        float opening = motion.times.time(motion.first);
        return new ClipTravel(
                KeyTimes.of(Filters.of(spots.length, i -> opening + i * (float) motion.step)),
                Arrays.stream(course()).map(start::then).toList());
    }

    /** The carriers but for the root and what is above it. */
    private int[] carriersUnder(int root) {
        return IntStream.of(body.carriers(motion.clip))
                .filter(joint -> joint != root && !body.skeleton.isAncestor(joint, root))
                .toArray();
    }

    /** The angle from forward to the way that the clip travels or else faces. */
    private float direction() {
        Vector3f travel = spots[spots.length - 1].sub(spots[0], new Vector3f());
        float furthest = Filters.quantile(Filters.of(spots.length, i -> spots[i].distance(spots[0])), 1);
        return travel.length() > Math.max(TRAVEL * body.leg, STAYS_AWAY * furthest)
                ? Vectors.signedAngle(body.axes.forward(), travel, body.axes.up())
                : facing();
    }

    /** The mean heading: of the whole clip if that only sways, and else of its start. */
    private float facing() {
        int count = sways() ? headings.length : Math.min(headings.length, 1 + motion.samples(OPENING));
        return (float) IntStream.range(0, count)
                .mapToDouble(i -> headings[i])
                .average()
                .orElseThrow();
    }

    private boolean sways() {
        return Filters.quantile(headings, 1) - Filters.quantile(headings, 0) < YAW_SWAY;
    }

    /** By sample, the travel and turning since the first, without the hips' sway. */
    private GroundMove[] course() {
        int count = spots.length;
        KeyTimes times = KeyTimes.evenly(count, motion.step);
        Vector3f[] path = TravelPath.through(spots, times, body.leg), turns = new Vector3f[count];
        // A loop's turn is exact. Elsewhere a small one only shows where in their sway the hips began and ended.
        boolean straight = sways()
                && Math.abs(headings[count - 1] - headings[0]) < Looping.VEER
                && body.seam(motion).distance() > Looping.CLOSED;
        Arrays.setAll(turns, i -> new Vector3f(straight ? 0 : headings[i] - headings[0], 0, 0));
        Vector3f[] turning = TravelPath.through(turns, times, YAW_SWAY / TravelPath.SWAY);
        return IntStream.range(0, count)
                .mapToObj(i -> GroundMove.taking(path[0], path[i], body.turn(turning[i].x)))
                .toArray(GroundMove[]::new);
    }
}
