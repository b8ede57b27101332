package dev.sinew.impulse;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.Legs;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Component;
import dev.sinew.rig.Forms;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Settings;
import dev.sinew.rig.ValueSetting;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Has a humanoid recoil and react to hits, on top of its animation and aiming. A blow travels through the body and dies
 * away, while the feet and the hands' grips are kept. The error is the farthest that one of those is from its place, in
 * model units.
 *
 * <pre>{@code
 * Impulse blows = rig.add(new Impulse());
 * blows.hit(Slot.CHEST, new Vector3f(0, 0, -0.15f));
 * }</pre>
 */
public final class Impulse extends Component<Impulse> {
    /** The most blows from calls that act at once. One more takes the place of the oldest. */
    private static final int MAX_HITS = 24;
    /** In leg lengths. */
    private static final float REACHED = 0.005f;

    private final ValueSetting<List<KeyedHit>> keyed =
            settings.value("hits", Forms.list(KeyedHit.FORM), List.of(), "Blows at times of the rig's clock");
    private final NumberSetting strength =
            settings.number("strength", 1, 0, Settings.UNBOUNDED, "Multiplies every blow");
    private final NumberSetting halfLife = settings.number(
            "halfLife", 0.15f, 0.01f, 10, "Seconds; a blow peaks after 0.6 of this, and is gone after 7.5");
    private final ValueSetting<Boolean> twoHanded = settings.value(
                    "twoHanded", Forms.flag(), false, "The hands keep their places on one thing that the clip holds")
            .live();

    private final Hit[] hits = Stream.generate(Hit::new).limit(MAX_HITS).toArray(Hit[]::new);
    private final Hit scratch = new Hit();
    private final Vector3f backward = new Vector3f();
    private @Nullable StruckBody body;
    private int[] keyedJoints = new int[0];
    private int acting;

    private record StruckBody(Humanoid map, Reaction reaction, KeptLimbs kept) {}

    /** For the rig's own humanoid. */
    public Impulse() {
        super("impulse", 720, "Has the body recoil and react to hits, while its feet and grips are kept");
    }

    /** For a humanoid with this map. */
    public static Impulse of(Humanoid body) {
        return new Impulse().using(body);
    }

    /** Strikes a part now. {@code push} is about how far the blow moves it, in the world. */
    public Impulse hit(Slot part, Vector3fc push) {
        return strike(jointOf(part), push, 0);
    }

    /** Strikes any joint now, such as the one whose collider a ray has found. */
    public Impulse hit(int joint, Vector3fc push) {
        return strike(joint, push, 0);
    }

    /**
     * Fires a weapon that a hand holds, or that rests against another part.
     *
     * @param aim the way that the weapon points in the world, of any length
     * @param distance how far it kicks back, in the world's units
     * @param climb how far its muzzle rises, in radians
     */
    public Impulse recoil(Slot part, Vector3fc aim, float distance, float climb) {
        if (!Vectors.normalize(backward.set(aim))) {
            throw settings.error("a recoil's aim must be finite and not zero");
        }
        return strike(jointOf(part), backward.mul(-distance), climb);
    }

    /** Multiplies every blow; 1 by default. */
    public Impulse strength(float factor) {
        strength.set(factor);
        return this;
    }

    /** How slowly the body answers, in seconds; 0.15 by default. */
    public Impulse halfLife(float seconds) {
        halfLife.set(seconds);
        return this;
    }

    /** Keeps the hands in their places on one thing that the clip holds, with no component to do so. */
    public Impulse twoHanded(boolean together) {
        twoHanded.set(together);
        return this;
    }

    private StruckBody body() {
        if (body == null) {
            throw settings.error("add it to a rig before striking it");
        }
        return body;
    }

    /** A part that the body lacks passes the blow to the one that it would hang from. */
    private int jointOf(Slot part) {
        Slot above = part.parent();
        return body().map.has(part) || above == null ? body().map.joint(part) : jointOf(above);
    }

    private Impulse strike(int joint, Vector3fc push, float climb) {
        int count = body().map.skeleton().jointCount();
        if (joint < 0 || joint >= count) {
            throw settings.error("no joint " + joint + " to strike: the skeleton has " + count);
        }
        if (!push.isFinite() || !Float.isFinite(climb)) {
            throw settings.error("a blow must be finite");
        }
        Hit oldest = hits[0];
        for (Hit hit : hits) {
            if (oldest.joint != Skeleton.NONE && (hit.joint == Skeleton.NONE || hit.age > oldest.age)) {
                oldest = hit;
            }
        }
        // Blows that nothing shows would all land together when it starts again.
        if (isHolding() || (isEnabled() && weight() > 0)) {
            oldest.set(joint, push, climb, rig().placement());
        }
        return this;
    }

    @Override
    protected int[] setUp(Rig rig) {
        Humanoid map = humanoid()
                .orElseThrow(() -> settings.error(
                        "the skeleton is no humanoid. Map its hips, head and limbs under \"humanoid\"."));
        keyedJoints =
                keyed.get().stream().mapToInt(hit -> joint(hit.bone(), keyed)).toArray();
        Legs legs = Legs.of(map);
        body = new StruckBody(map, new Reaction(map, legs), new KeptLimbs(map, legs));
        // Any joint can be struck, a prop's too.
        return IntStream.range(0, rig.skeleton().jointCount()).toArray();
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        StruckBody made = body();
        float duration = Reaction.duration(halfLife.get());
        acting = 0;
        for (Hit hit : hits) {
            boolean forgotten = isFresh() && hit.age > 0;
            hit.age += dt;
            hit.joint = forgotten || hit.age >= duration ? Skeleton.NONE : hit.joint;
            add(pose, made, hit);
        }
        for (int i = 0; i < keyedJoints.length; i++) {
            KeyedHit hit = keyed.get().get(i);
            float age = rig().time() - hit.time();
            if (age > 0 && age < duration) {
                scratch.set(keyedJoints[i], hit.push(), hit.climb(), rig().placement());
                scratch.age = age;
                add(pose, made, scratch);
            }
        }
        if (acting > 0) {
            made.kept.note(pose, rig());
            made.reaction.apply(pose);
            made.kept.restore(pose, made.reaction, twoHanded.get());
        }
        return true;
    }

    private void add(Pose pose, StruckBody made, Hit hit) {
        if (hit.joint != Skeleton.NONE && hit.age > 0) {
            if (acting++ == 0) {
                made.reaction.begin(halfLife.get());
            }
            made.reaction.add(pose, hit, strength.get(), twoHanded.get());
        }
    }

    @Override
    protected void measure(Pose pose) {
        float error = acting > 0 ? body().kept.error(pose) : 0;
        report(error, error <= REACHED * body().map.legLength(), 1);
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        for (Hit hit : hits) {
            hit.visitState(visitor, rig().skeleton().jointCount());
        }
    }
}
