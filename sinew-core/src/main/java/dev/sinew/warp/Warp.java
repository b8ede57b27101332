package dev.sinew.warp;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Player;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.Legs;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Component;
import dev.sinew.rig.Forms;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Settings;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetSetting;
import dev.sinew.rig.ValueSetting;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Objects;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Motion warping: bends a clip's travel over a window of its time, so that a hand or foot arrives at a target. One vault
 * then serves ledges of any height and distance. The error is the distance from that bone to the target, in model units.
 *
 * <pre>{@code
 * Warp warp = rig.add(Warp.of(vault, Slot.LEFT_HAND, ledge).window(0.2f, 0.9f).playedBy(player));
 * }</pre>
 */
public final class Warp extends Component<Warp> {
    /** In leg lengths. */
    private static final float REACHED = 0.01f;
    /** In leg lengths: a target is taken to be no farther than this from where the clip goes, which keeps sums finite. */
    private static final float FARTHEST = 1e4f;

    private final ValueSetting<String> clipName =
            settings.value("clip", Forms.text(), null, "The clip that is playing");
    private final ValueSetting<Bone> bone = settings.bone("bone", "The hand, foot or other bone that is to arrive");
    private final TargetSetting target = settings.target("target", "Where it is to arrive");
    private final NumberSetting start = seconds("start", 0, "The time of the clip at which the warp starts");
    private final NumberSetting contact =
            seconds("contact", Settings.AUTOMATIC, "The time at which the bone arrives; the clip's end by default");
    private final NumberSetting hold = seconds("hold", 0, "Seconds for which a hand or foot then stays on the target");
    private final NumberSetting landing =
            seconds("landing", Settings.AUTOMATIC, "The time by which the height is given back; never by default");
    private final NumberSetting time =
            seconds("time", Settings.AUTOMATIC, "The time that the clip is at; the rig's clock by default");

    private @Nullable Clip given;
    private @Nullable Player player;
    private @Nullable WarpedBody body;

    /** In the world: how far {@link #move} has moved the character, and how far the last solve moved its pose. */
    private final Vector3f moved = new Vector3f(), pending = new Vector3f();
    /** The clip's time in the last solve. */
    private float lastTime;

    private final Vector3f level = new Vector3f(), rise = new Vector3f(), done = new Vector3f(), shift = new Vector3f();

    /** A warp with no clip yet. */
    public Warp() {
        super("warp", 40, "Bends a clip's travel so that a hand or foot arrives at a target");
    }

    /** Has a humanoid's hand, foot or other part arrive at a target. The clip joins those of the rig. */
    public static Warp of(Clip clip, Slot part, Target target) {
        return of(clip, Bone.of(part), target);
    }

    /** Has any bone of a body with legs arrive at a target. The clip joins those of the rig. */
    public static Warp of(Clip clip, Bone bone, Target target) {
        Warp warp = new Warp();
        warp.given = clip;
        warp.clipName.set(clip.name());
        warp.bone.set(bone);
        return warp.target(target);
    }

    private NumberSetting seconds(String name, float fallback, String help) {
        return settings.number(name, fallback, 0, Settings.UNBOUNDED, help);
    }

    /** Sets where the bone is to arrive. With null, the clip plays as it is. */
    public Warp target(@Nullable Target place) {
        target.set(place);
        return this;
    }

    /** Sets the times of the clip, in seconds, at which the warp starts and at which the bone arrives. */
    public Warp window(float from, float arrival) {
        if (!(from <= arrival)) {
            throw start.error("the window starts at " + from + " s, which is after its contact at " + arrival + " s");
        }
        start.set(from);
        contact.set(arrival);
        return this;
    }

    /** Keeps a hand or foot on the target for so many seconds after the contact; none by default. */
    public Warp hold(float seconds) {
        hold.set(seconds);
        return this;
    }

    /** Gives the height back between the end of the hold and this time of the clip, for a vault over something. */
    public Warp landing(float clipTime) {
        landing.set(clipTime);
        return this;
    }

    /** Takes the clip's time from a player, and waits while that plays another clip. Null goes back to {@link #time}. */
    public Warp playedBy(@Nullable Player source) {
        player = source;
        return this;
    }

    /** Says how far into the clip the animation is, in seconds, where an engine plays it. Call it every frame. */
    public Warp time(float clipTime) {
        time.set(clipTime);
        return this;
    }

    /**
     * Moves the character's position in the world by what the last solve added to its pose, so that a controller goes
     * along and the next clip starts where this one ends. Call it in each frame, before {@link Rig#place}.
     */
    public Vector3f move(Vector3f position) {
        position.add(pending);
        moved.add(pending);
        pending.zero();
        return position;
    }

    @Override
    protected int[] setUp(Rig rig) {
        int joint = joint(bone);
        String name = clipName.orNull();
        body = null;
        if (joint == Skeleton.NONE || name == null) {
            return new int[0];
        }
        WarpedBody made;
        try {
            Clip clip = given != null && given.name().equals(name) ? given : rig.clip(name);
            made = new WarpedBody(humanoid().map(Legs::of).orElseGet(() -> Legs.of(rig.skeleton())), clip, joint);
        } catch (InputException e) {
            throw clipName.error(String.valueOf(e.getMessage()));
        }
        if (contact.orElse(0) > made.clip.duration()) {
            throw contact.error(
                    contact.get() + " s is after the end of \"" + name + "\", at " + made.clip.duration() + " s");
        }
        if (start.get() > contact.orElse(made.clip.duration())) {
            throw start.error(start.get() + " s is after the contact");
        }
        if (!rig.clips().contains(made.clip)) {
            rig.clips(Stream.concat(Stream.of(made.clip), rig.clips().stream()).toList());
        }
        body = made;
        return made.joints();
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        WarpedBody warped = body;
        pending.zero();
        if (warped == null) {
            return waiting("the clip or the bone is not set");
        }
        if (player != null && !player.clip().equals(warped.clip)) {
            return waiting("another clip is playing");
        }
        if (!acquire(target)) {
            return false;
        }
        float duration = warped.clip.duration(), now = player != null ? player.time() : time.orElse(rig().time());
        now = now > duration && duration > 0 && !time.isGiven() ? now % duration : now;
        float arrival = Math.min(contact.orElse(duration), duration), from = Math.min(start.get(), arrival);
        // A clip that loops or is played again need not be seen before its window. One played backward goes by small
        // steps.
        if (isFresh() || now <= from || now - from < (lastTime - from) / 2) {
            moved.zero();
        }
        lastTime = now;
        if (now > from || now >= arrival) {
            warped.schedule.window(from, arrival);
            bend(pose, warped, now, arrival);
        }
        return true;
    }

    private void bend(Pose pose, WarpedBody warped, float now, float arrival) {
        Vector3fc goal = target.goal().position(), up = warped.legs.axes.up();
        float release = arrival + hold.get(), farthest = FARTHEST * warped.legs.length;
        goal.sub(warped.predict(pose, now, arrival, level), level)
                .add(rig().placement().vectorToModel(moved, done));
        if (!level.isFinite()) {
            return;
        }
        level.mul(farthest / Math.max(farthest, level.length()));
        level.sub(up.mul(level.dot(up), rise));
        if (landing.isGiven() && now > release) {
            rise.mul(now >= landing.get() ? 0 : 1 - Scalars.smoothstep(release, landing.get(), now));
        }
        level.mul(warped.schedule.body(now, false), shift)
                .fma(warped.schedule.body(now, true), rise)
                .sub(done);
        rig().placement().vectorToWorld(shift, pending);
        warped.legs.shift(pose, shift, done);
        warped.keepFeet(pose, now, release, level, rise);
        // Until the body has arrived, the limb's goal is short by as much as the body is.
        shift.set(goal).fma(warped.schedule.body(now, false) - 1, level).fma(warped.schedule.body(now, true) - 1, rise);
        warped.holdBone(pose, shift, now, arrival, release);
        warped.raiseHands(pose, rise, warped.schedule.handsAhead(now));
    }

    @Override
    protected void measure(Pose pose) {
        WarpedBody warped = Objects.requireNonNull(body);
        float error =
                pose.modelPosition(warped.bone, shift).distance(target.goal().position());
        report(error, error <= REACHED * warped.legs.length, 1);
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        visitor.vector(moved);
        visitor.vector(pending);
        lastTime = visitor.number(lastTime);
    }
}
