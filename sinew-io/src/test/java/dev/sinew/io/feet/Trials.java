package dev.sinew.io.feet;

import dev.sinew.humanoid.Slot;
import dev.sinew.legs.FootShape;
import dev.sinew.legs.Legs;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** The measures of locomotion, in legs. */
final class Trials {
    static final String LIBRARY = "quaternius_ual/AnimationLibrary_Godot_Standard.gltf";
    /** 1.2 and 3 m/s for a person, in legs a second. */
    static final float WALK = 1.2f / Runner.LEG, RUN = 3 / Runner.LEG;

    /** In legs: a shoe that is nearer than this to the floor touches it. */
    private static final float TOUCH = 0.02f;

    private Trials() {}

    /**
     * The worst of a climb or a descent.
     *
     * @param hips their greatest rise or fall in a frame, scaled to 60 Hz, and {@code ankle} the same
     * @param depth of a shoe's skin in the ground
     * @param knee the sharpest bend, in degrees
     * @param error the mean that the status reported
     */
    record Climb(float hips, float ankle, float depth, float knee, float error) {
        static final Climb NONE = new Climb(0, 0, 0, 0, 0);

        Climb worse(Climb other) {
            return new Climb(
                    Math.max(hips, other.hips),
                    Math.max(ankle, other.ankle),
                    Math.max(depth, other.depth),
                    Math.max(knee, other.knee),
                    Math.max(error, other.error));
        }
    }

    /** Twelve steps of 17 by 30 cm for a person, up or down by the sign of {@code way}. */
    static Runner.Course stairs(Runner.Actor actor, int way, float start) {
        float metre = actor.body().legLength() / Runner.LEG;
        return new Runner.Course(start * metre, 3.6f * metre, way * 17f / 30, 0.3f * metre);
    }

    static Runner.Course slope(Runner.Actor actor, int way) {
        float metre = actor.body().legLength() / Runner.LEG;
        return new Runner.Course(2 * metre, 3.6f * metre, way * (float) Math.tan(Math.toRadians(35)), 0);
    }

    /** Goes over the course and on for a leg and a half, at the play rate that the stride suggests if {@code paced}. */
    static Climb climb(
            Runner runner, Runner.Course course, float speed, Runner.Capsule capsule, int fps, boolean paced) {
        float hips = 0, ankle = 0, depth = 0, knee = 0, error = 0, scale = fps / 60f / runner.leg;
        int frames = 0;
        runner.solve(0);
        while (runner.position.z < course.start() + course.length() + 1.5f * runner.leg) {
            float hipsWere = runner.at(Slot.HIPS).y;
            float[] anklesWere = {runner.at(Slot.LEFT_FOOT).y, runner.at(Slot.RIGHT_FOOT).y};
            if (paced) {
                runner.player.speed(runner.stride.playRate());
                runner.stride.playedAt(runner.player.speed());
            }
            runner.move(speed, capsule, 1f / fps);
            // Short of the course and past it, the motion is the clip's own.
            boolean onCourse = Math.abs(runner.position.z - course.start() - course.length() / 2)
                    < course.length() / 2 + runner.leg / 2;
            hips = onCourse ? Math.max(hips, Math.abs(runner.at(Slot.HIPS).y - hipsWere) * scale) : hips;
            for (Slot.Side side : List.of(Slot.Side.LEFT, Slot.Side.RIGHT)) {
                Vector3f foot = runner.at(Slot.LEFT_FOOT.on(side)), middle = runner.at(Slot.LEFT_LOWER_LEG.on(side));
                float moved = Math.abs(foot.y - anklesWere[side == Slot.Side.LEFT ? 0 : 1]) * scale;
                ankle = onCourse ? Math.max(ankle, moved) : ankle;
                knee = Math.max(
                        knee,
                        runner.at(Slot.LEFT_UPPER_LEG.on(side)).sub(middle).angle(middle.sub(foot)));
            }
            depth = Math.max(depth, runner.shoeDepth());
            error += runner.feet.status().error() / runner.leg;
            frames++;
        }
        return new Climb(hips, ankle, depth, (float) Math.toDegrees(knee), error / frames);
    }

    /**
     * @param slide for each step, the way over the ground of the stillest of the shoe's lowest vertices, while the clip has
     *     them on its floor and going backward
     * @param scrape the part of that in which the shoe touches the ground
     * @param sole the same as {@code slide} by the sole's three points, in the stances that the analysis of the clip finds
     * @param gap the least distance between the two knees or the two ankles
     * @param chest the most that it is turned from the clip's, in degrees
     */
    record Steps(float slide, float scrape, float sole, float gap, float chest) {}

    /** Four cycles on the flat, after two in which to settle, going {@code degrees} to the right of its facing. */
    static Steps steps(Runner runner, float pace, float degrees, int fps) {
        Runner.Actor actor = runner.actor;
        int head = actor.body().joint(Slot.HEAD);
        float slide = 0, scrape = 0, gap = Float.POSITIVE_INFINITY, turned = 0;
        float cycle = actor.clip().duration(), touch = TOUCH * runner.leg, floor = floor(actor);
        Vector3f forward = actor.body().forward(new Vector3f());
        ClipContacts contacts = new ClipContacts(Legs.of(actor.body()), actor.clip(), Float.NaN);
        Vector3f[][] lastSoles = new Vector3f[2][];
        float soleSlide = 0;
        Shoe[] animated = new Shoe[2], solved = new Shoe[2];
        runner.facing = (float) Math.toRadians(degrees);
        runner.solve(0);
        for (int frame = 1; frame <= 6 * cycle * fps; frame++) {
            runner.move(pace * actor.speed(), Runner.Capsule.BAKED, 1f / fps);
            if (frame <= 2 * cycle * fps) {
                continue;
            }
            for (int side = 0; side < 2; side++) {
                Vector3f[] sole = isPlanted(contacts, side, runner.player.time()) ? sole(runner, side) : null;
                soleSlide += sole != null && lastSoles[side] != null ? leastWay(lastSoles[side], sole) : 0;
                lastSoles[side] = sole;
                Shoe clipWas = animated[side], was = solved[side];
                animated[side] = Shoe.of(actor, side, runner.animated, point -> point);
                solved[side] = Shoe.of(actor, side, runner.solved, runner::toWorld);
                if (clipWas != null
                        && Math.max(clipWas.height(), animated[side].height()) < floor + touch
                        && animated[side].slip(clipWas, touch).dot(forward)
                                < -0.1f * actor.speed() * runner.leg / fps) {
                    float way = solved[side].slip(was, touch).length();
                    slide += way;
                    scrape += Math.max(was.height(), solved[side].height()) < floor + touch ? way : 0;
                }
            }
            gap = Math.min(gap, runner.at(Slot.LEFT_FOOT).distance(runner.at(Slot.RIGHT_FOOT)));
            gap = Math.min(gap, runner.at(Slot.LEFT_LOWER_LEG).distance(runner.at(Slot.RIGHT_LOWER_LEG)));
            turned = Math.max(
                    turned,
                    Rotations.angle(
                            runner.animated.modelRotation(head, new Quaternionf()),
                            runner.solved.modelRotation(head, new Quaternionf())));
        }
        float perStep = 1 / (8 * actor.cycles() * runner.leg);
        return new Steps(slide * perStep, scrape * perStep, soleSlide * perStep, gap / runner.leg, (float)
                Math.toDegrees(turned));
    }

    private static Vector3f[] sole(Runner runner, int side) {
        FootShape sole = runner.actor.shape().sole(Runner.FEET.get(side));
        return new Vector3f[] {
            runner.toWorld(sole.heel(runner.solved, new Vector3f())),
            runner.toWorld(sole.ball(runner.solved, new Vector3f())),
            runner.toWorld(sole.toe(runner.solved, new Vector3f()))
        };
    }

    private static boolean isPlanted(ClipContacts contacts, int side, float time) {
        float frame = time / contacts.clip.step;
        return contacts.plantedFrames(contacts.legs.get(side)).stream()
                .anyMatch(span -> frame >= span.from() && frame <= span.to() - 1);
    }

    private static float leastWay(Vector3f[] from, Vector3f[] to) {
        float least = Float.POSITIVE_INFINITY;
        for (int i = 0; i < from.length; i++) {
            least = Math.min(least, (float) Math.hypot(to[i].x - from[i].x, to[i].z - from[i].z));
        }
        return least;
    }

    /** The lowest that a shoe gets in the clip, if that is above 0. */
    private static float floor(Runner.Actor actor) {
        Pose pose = new Pose(actor.body().skeleton());
        float lowest = Float.POSITIVE_INFINITY;
        for (float time = 0; time < actor.clip().duration(); time += 1f / 30) {
            lowest = Math.min(
                    lowest,
                    Shoe.of(actor, 0, actor.clip().sample(time, pose), point -> point)
                            .height());
        }
        return Math.max(0, lowest);
    }

    /** The skin of one foot, and the height of its lowest point. */
    private record Shoe(List<Vector3f> points, float height) {
        /** A denser shoe is thinned to this. */
        private static final int MOST_POINTS = 200;

        static Shoe of(Runner.Actor actor, int side, Pose pose, UnaryOperator<Vector3f> place) {
            List<Integer> skin = actor.shoes().get(side);
            List<Vector3f> points = IntStream.iterate(0, i -> i < skin.size(), i -> i + 1 + skin.size() / MOST_POINTS)
                    .mapToObj(i -> place.apply(actor.model().mesh().position(skin.get(i), pose, new Vector3f())))
                    .toList();
            return new Shoe(points, (float)
                    points.stream().mapToDouble(point -> point.y).min().orElseThrow());
        }

        /** The level way, since an earlier frame, of the stillest point within {@code touch} of the lowest. */
        Vector3f slip(Shoe earlier, float touch) {
            return IntStream.range(0, points.size())
                    .filter(i -> points.get(i).y < height + touch)
                    .mapToObj(i -> points.get(i)
                            .sub(earlier.points.get(i), new Vector3f())
                            .mul(1, 0, 1))
                    .min(Comparator.comparingDouble(Vector3f::lengthSquared))
                    .orElseThrow();
        }
    }

    /** The way of both toes while they are within 0.03 of the clip's height, in half a turn and the 1.5 s after it. */
    static float turn(Runner runner, float degreesPerSecond, int fps) {
        float way = 0, seconds = 180 / Math.abs(degreesPerSecond);
        runner.solve(0);
        Vector3f[] last = new Vector3f[2];
        for (int frame = -fps / 2; frame < (seconds + 1.5f) * fps; frame++) {
            runner.facing = (float) Math.toRadians(degreesPerSecond * Scalars.clamp((float) frame / fps, 0, seconds));
            runner.solve(1f / fps);
            for (int side = 0; side < 2; side++) {
                FootShape sole = runner.actor.shape().sole(Runner.FEET.get(side));
                Vector3f toes = runner.toWorld(sole.pivot(runner.solved, new Vector3f()));
                if (frame >= 0 && toes.y - sole.pivot(runner.animated, new Vector3f()).y < 0.03f * runner.leg) {
                    way += (float) Math.hypot(toes.x - last[side].x, toes.z - last[side].z);
                }
                last[side] = toes;
            }
        }
        return way / runner.leg;
    }
}
