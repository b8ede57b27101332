package dev.sinew.procedural;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Player;
import dev.sinew.ground.Ground;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.internal.Arguments;
import dev.sinew.legs.Legs;
import dev.sinew.motion.Baker;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Records a dance, a walk or a wandering gaze as a clip, as {@code sinew generate} does. */
public final class Generator {
    private static final Pattern IDLE = Pattern.compile("idle|stand(?!ard)|survey|breath");
    private static final float DEFAULT_SECONDS = 8;
    /** In leg lengths: a foot that misses its foothold by more than this is warned of. */
    private static final float MAX_FOOT_ERROR = 0.005f;
    /** In leg lengths: a clip loops if no joint ends further than this from where it began. */
    private static final float LOOP_TOLERANCE = 0.02f;

    private final Skeleton skeleton;
    private final @Nullable LeggedBody body;
    private @Nullable Clip base;
    private @Nullable Ground ground;
    private @Nullable Float duration;
    private @Nullable Float speed;
    private float turnRate;
    private Consumer<Dancer> dancerSettings = dancer -> {};
    private Consumer<Walker> walkerSettings = walker -> {};
    private double step = 1.0 / 30;
    private Consumer<String> warnings = warning -> {};

    private Generator(Skeleton skeleton, @Nullable LeggedBody body) {
        this.skeleton = skeleton;
        this.body = body;
    }

    /** Makes a generator for any skeleton, and finds its legs if it has any. */
    public static Generator of(Skeleton skeleton) {
        return new Generator(skeleton, Legs.find(skeleton).map(LeggedBody::new).orElse(null));
    }

    /** Makes a generator that uses this humanoid's bone map. */
    public static Generator of(Humanoid body) {
        return new Generator(body.skeleton(), new LeggedBody(Legs.of(body)));
    }

    /** The clip that is plainly an idle by its name; of several, the one with the shortest. */
    public static Optional<Clip> idleAmong(List<Clip> clips) {
        return clips.stream()
                .filter(clip ->
                        IDLE.matcher(clip.name().toLowerCase(Locale.ROOT)).find())
                .min(Comparator.comparing((Clip clip) ->
                                !clip.name().toLowerCase(Locale.ROOT).contains("idle"))
                        .thenComparing(clip -> clip.name().length()));
    }

    /** The clip to play underneath, looped; with null, the default, the character stands at ease. */
    public Generator over(@Nullable Clip clip) {
        base = clip;
        return this;
    }

    /** What a walk goes over; level by default. */
    public Generator ground(@Nullable Ground ground) {
        this.ground = ground;
        return this;
    }

    /** By default 8 seconds; over a clip, a dance or a look takes whole loops of it. */
    public Generator duration(float seconds) {
        duration = Arguments.positive("the duration", seconds);
        return this;
    }

    /** How fast a walk goes forward, in model units a second; by default the easy pace, which slows on slopes. */
    public Generator speed(float unitsPerSecond) {
        speed = unitsPerSecond;
        return this;
    }

    /** How fast a walk turns to the left, in radians a second; 0 by default. */
    public Generator turnRate(float radiansPerSecond) {
        turnRate = radiansPerSecond;
        return this;
    }

    /** Changes the settings of a dance's {@link Dancer}, after the generator has made its own. */
    public Generator dancer(Consumer<Dancer> settings) {
        dancerSettings = settings;
        return this;
    }

    /** Changes the settings of a walk's {@link Walker}, such as its stepper's pace, before it sets off. */
    public Generator walker(Consumer<Walker> settings) {
        walkerSettings = settings;
        return this;
    }

    /** Keys a second; 30 by default. */
    public Generator fps(double keysPerSecond) {
        Arguments.positive("fps", (float) keysPerSecond);
        step = 1 / keysPerSecond;
        return this;
    }

    /** Is told when a result is not what was asked for. */
    public Generator warnings(Consumer<String> listener) {
        warnings = listener;
        return this;
    }

    /** A {@link Dancer} with its defaults, and a period near 2 seconds that makes the clip loop. */
    public Clip dance() {
        KeyTimes times = times();
        Dancer dancer = new Dancer(legged()).period(times.last() / Math.max(1, Math.round(times.last() / 2)));
        dancerSettings.accept(dancer);
        Clip under = under();
        Player player = new Player(under);
        ClipRecorder recorder = new ClipRecorder(skeleton, times).keeping(under);
        Pose pose = new Pose(skeleton);
        for (int key = 0; key < times.count(); key++) {
            recorder.add(dancer.dance(player.seek(times.time(key)).sample(pose), times.time(key), pose));
        }
        return recorder.build("dance");
    }

    /** A {@link Walker} that sets off from the origin, with its travel written into the clip. */
    public Clip walk() {
        LeggedBody legged = legged();
        Walker walker = new Walker(legged).ground(ground).turnRate(turnRate);
        walkerSettings.accept(walker);
        KeyTimes times = KeyTimes.spanning(duration != null ? duration : DEFAULT_SECONDS, step);
        Clip under = under();
        Player player = new Player(under);
        ClipRecorder recorder = new ClipRecorder(skeleton, times).keeping(under);
        float[] positions = new float[3 * times.count()], rotations = new float[4 * times.count()];
        Pose pose = new Pose(skeleton);
        boolean clamped = false;
        float error = 0;
        for (int key = 0; key < times.count(); key++) {
            walker.speed(speed != null ? speed : walker.stepper().easySpeed());
            float dt = key == 0 ? 0 : times.time(key) - times.time(key - 1);
            recorder.add(walker.advance(player.seek(times.time(key)).sample(pose), dt, pose));
            put(walker.position(), positions, key);
            Quaternionfc turn = walker.rotation();
            System.arraycopy(new float[] {turn.x(), turn.y(), turn.z(), turn.w()}, 0, rotations, 4 * key, 4);
            clamped |= walker.state() == Walker.State.CLAMPED;
            error = Math.max(error, walker.error());
        }
        if (clamped) {
            warnings.accept(String.format(
                    Locale.ROOT,
                    "the legs cannot keep up, so speed and turn rate were clamped. Straight and level, they manage %.3g a second",
                    walker.topSpeed()));
        }
        if (error > MAX_FOOT_ERROR * walker.legLength()) {
            warnings.accept("the ground is too rough for these legs: some footholds were out of reach");
        }
        Target path = Target.inWorld()
                .keys(Curve.ofVectors(times, Interpolation.LINEAR, positions))
                .keys(Curve.ofRotations(times, Interpolation.LINEAR, rotations));
        return Baker.of(newRig().root(path), recorder.build("walk"))
                .times(times)
                .bake();
    }

    /**
     * A gaze that follows a target along a smooth spline.
     *
     * @param points in the scene's space, passed at even times; with none, the target wanders about ahead of the
     *     character
     */
    public Clip look(List<? extends Vector3fc> points) {
        KeyTimes times = times();
        Clip under = under();
        GazeSetup gaze = new GazeSetup(skeleton, body);
        Rig rig = newRig();
        Curve path = points.isEmpty() ? gaze.wander(under, times.last()) : spline(points, times.last());
        rig.add(gaze.lookAt().target(Target.inWorld().keys(path)));
        return Baker.of(rig, under).times(times).bake().toBuilder().name("look").build();
    }

    static Curve spline(List<? extends Vector3fc> points, float seconds) {
        float[] values = new float[3 * points.size()];
        for (int i = 0; i < points.size(); i++) {
            put(points.get(i), values, i);
        }
        KeyTimes times = KeyTimes.evenly(points.size(), (double) seconds / Math.max(1, points.size() - 1));
        return Curve.ofVectors(times, Interpolation.LINEAR, values).smoothed();
    }

    private static void put(Vector3fc point, float[] values, int key) {
        for (int axis = 0; axis < 3; axis++) {
            values[3 * key + axis] = point.get(axis);
        }
    }

    private Rig newRig() {
        return body != null && body.humanoid != null ? new Rig(body.humanoid) : new Rig(skeleton);
    }

    private LeggedBody legged() {
        return body != null ? body : new LeggedBody(Legs.of(skeleton));
    }

    private KeyTimes times() {
        float loop = base == null ? 0 : base.duration();
        float whole =
                loop > 0 ? loop * (loops() ? Math.max(1, Math.round(DEFAULT_SECONDS / loop)) : 1) : DEFAULT_SECONDS;
        return KeyTimes.spanning(duration != null ? duration : whole, step);
    }

    /** Whether the clip underneath ends about as it begins. One that does not is played once. */
    private boolean loops() {
        Clip clip = under();
        Pose first = clip.sample(0, new Pose(skeleton)), last = clip.sample(clip.duration(), new Pose(skeleton));
        Vector3f a = new Vector3f(), b = new Vector3f();
        return body == null
                || IntStream.range(0, skeleton.jointCount())
                        .allMatch(j -> first.modelPosition(j, a).distance(last.modelPosition(j, b))
                                < LOOP_TOLERANCE * body.legLength);
    }

    private Clip under() {
        if (base != null) {
            return base;
        }
        ClipRecorder still = new ClipRecorder(skeleton, KeyTimes.of(0));
        still.add(body != null ? body.standing : new Pose(skeleton));
        return still.build("standing");
    }
}
