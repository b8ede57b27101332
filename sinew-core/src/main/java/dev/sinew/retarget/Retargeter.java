package dev.sinew.retarget;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.body.Detail;
import dev.sinew.body.Steps;
import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.math.Vectors;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Poses one character as another is posed, frame by frame. Each character that is driven needs a retargeter of its
 * own, since planted feet have a history. {@link #retarget} allocates nothing; {@link #mirror}, {@link #matchWorld},
 * {@link #avoid}, {@link #shape} and {@link #controls} do.
 *
 * <pre>{@code
 * Retargeter retargeter = Retargeter.of(actor, knight).floorOf(walk);
 * // every frame
 * player.advance(dt, captured);
 * retargeter.retarget(captured, dt, pose);
 * }</pre>
 */
public final class Retargeter {
    final Performer source;
    final Performer target;
    Space space;

    private Transfer transfer;
    private PoseOffsets offsets;
    private @Nullable ContactPass contactPass;
    private @Nullable AvoidancePass avoidancePass;
    private @Nullable Boolean avoid;
    private @Nullable BodyShape shape;
    private Controls controls = Controls.NONE;
    private boolean fresh;
    private boolean mirror;
    private float worldUnit;
    private boolean contacts = true;
    private Steps steps = Steps.ALL;
    private Detail detail = Detail.FULL;
    private boolean inPlace;
    private int rootBone = Skeleton.NONE;
    private float floor;

    private final Vector3fc home;
    private final Vector3f travel = new Vector3f();
    private final Vector3f point = new Vector3f();

    private Retargeter(Performer source, Performer target) {
        this.source = source;
        this.target = target;
        home = Vectors.reject(target.pelvis(target.reference(), point), target.up, new Vector3f());
        connect();
    }

    /** From one humanoid to another. */
    public static Retargeter of(Humanoid source, Humanoid character) {
        return of(Performer.of(source), Performer.of(character));
    }

    /**
     * From any creature to another. Unless both are humanoids, just their chains are paired, and there is no contact
     * pass.
     *
     * @throws InputException if a chain that is needed has not been named
     */
    public static Retargeter of(Performer source, Performer character) {
        return new Retargeter(source, character);
    }

    private void connect() {
        Space next = new Space(source, target, mirror, worldUnit);
        transfer = new Transfer(source, target, next, mirror);
        space = next;
        boolean people = source.body != null && target.body != null;
        BodyShape from = people ? BodyShape.of(Objects.requireNonNull(source.body)) : null;
        BodyShape to = !people ? null : shape != null ? shape : BodyShape.of(Objects.requireNonNull(target.body));
        // A rig's own clips are as the artist wants them, and matched hands belong where the source's are.
        boolean avoids = avoid != null ? avoid : to != null && to.isFitted() && !transfer.copies && !space.matchesWorld;
        Setup setup = new Setup(source, target, space, transfer, mirror, controls, from, to, avoids);
        Set<Integer> paired = transfer.pairs.stream().map(JointPair::joint).collect(Collectors.toSet());
        offsets = new PoseOffsets(target, controls, transfer.copies ? allJoints() : paired);
        contactPass = ContactPass.of(setup);
        avoidancePass = avoids && from != null && to != null ? new AvoidancePass(setup, from, to) : null;
        reset();
    }

    private Set<Integer> allJoints() {
        return IntStream.range(0, target.skeleton().jointCount()).boxed().collect(Collectors.toSet());
    }

    /**
     * Whether a humanoid's limbs are kept out of its body and out of the floor, with hands resting where the source's
     * do. By default that is so if its shape is {@linkplain BodyShape#isFitted fitted}, unless the source is the same
     * rig or {@link #matchWorld} is on.
     */
    public Retargeter avoid(boolean avoid) {
        this.avoid = avoid;
        connect();
        return this;
    }

    /** The character's shape, for avoidance and for its soles; {@link BodyShape#of} its humanoid by default. */
    public Retargeter shape(BodyShape shape) {
        if (!shape.humanoid().skeleton().names().equals(target.skeleton().names())) {
            throw new InputException("the shape was made for another skeleton than the character's");
        }
        this.shape = shape;
        connect();
        return this;
    }

    /** The animator's adjustments; none by default. Stance width, reach, pull and resist are part of the contact pass. */
    public Retargeter controls(Controls controls) {
        Controls before = this.controls;
        this.controls = controls;
        try {
            connect();
        } catch (InputException e) {
            this.controls = before;
            throw e;
        }
        return this;
    }

    /** Exchanges left and right. Off by default. */
    public Retargeter mirror(boolean mirror) {
        this.mirror = mirror;
        connect();
        return this;
    }

    /** Whether left and right are exchanged. */
    @Internal
    public boolean mirrors() {
        return mirror;
    }

    /**
     * Has the character go where the source goes, and put its feet and hands at the very places of the source's,
     * rather than move to its own scale.
     *
     * @param unit the source's unit in the character's, such as 0.01 from centimetres to metres; 0, the default, is off
     */
    public Retargeter matchWorld(float unit) {
        if (!(unit >= 0 && Float.isFinite(unit))) {
            throw new InputException("the unit is " + unit + "; it must be above 0, or 0 for off");
        }
        worldUnit = unit;
        connect();
        return this;
    }

    /** Whether the contact pass runs, which keeps planted feet planted and touching hands touching. On by default. */
    public Retargeter contacts(boolean contacts) {
        if (contacts != this.contacts) {
            reset();
        }
        this.contacts = contacts;
        return this;
    }

    /** The parts of the contact pass that run; {@link Steps#ALL} by default. */
    public Retargeter steps(Steps steps) {
        this.steps = steps;
        return this;
    }

    /** How much work the contact pass does; {@link Detail#FULL} by default. */
    public Retargeter detail(Detail detail) {
        this.detail = detail;
        return this;
    }

    /** Takes the {@link #travel} out of the pose, for a program that moves the character itself. Off by default. */
    public Retargeter inPlace(boolean inPlace) {
        this.inPlace = inPlace;
        return this;
    }

    /**
     * The character's joint that takes the {@link #travel}, where engines look for root motion.
     *
     * @param joint the index of one above the hips; the hips themselves or {@link Skeleton#NONE}, the default, leave it to them
     */
    public Retargeter rootBone(int joint) {
        Skeleton skeleton = target.skeleton();
        int hips = target.hips();
        if (joint < Skeleton.NONE || joint >= skeleton.jointCount()) {
            throw new InputException("no joint " + joint + " among " + skeleton.jointCount());
        }
        if (joint != Skeleton.NONE && joint != hips && !skeleton.isAncestor(joint, hips)) {
            throw new InputException(skeleton.describe(joint) + " cannot take the root motion, as it is not above the"
                    + " hips. Choose a joint of " + skeleton.path(hips) + ".");
        }
        rootBone = joint == hips ? Skeleton.NONE : joint;
        return this;
    }

    /** The height of the floor that the source stands on, along its up in its model units; 0 by default. The character's is at 0. */
    public Retargeter floor(float height) {
        if (!Float.isFinite(height)) {
            throw new InputException("the floor's height is " + height + "; it must be finite");
        }
        floor = height;
        return this;
    }

    /** Sets the {@link #floor} to where the feet stand in one of the source's clips. This allocates. */
    public Retargeter floorOf(Clip clip) {
        return floorOf(source.contacts(clip));
    }

    Retargeter floorOf(@Nullable ClipContacts found) {
        // A rig's own clips are to come back as they are, unless it was asked to put their feet on the floor.
        return floor(found == null || (transfer.copies && (!contacts || contactPass == null)) ? 0 : found.floor.height);
    }

    /** The height of the source's floor along its up, in its model units. */
    public float floor() {
        return floor;
    }

    /** How far the character travels, in its model units, for each of the source's that the source does. */
    public float scale() {
        return space.travel;
    }

    /** Which of the source's joints each of the character's follows. Those that are not listed stay as they stand. */
    public List<JointPair> mapping() {
        return transfer.pairs;
    }

    /** How far over the ground the last frame's body was from its own place, in the character's model space. */
    public Vector3f travel(Vector3f dest) {
        return dest.set(travel);
    }

    /** Forgets where the feet were planted, for a seek or another clip. */
    public void reset() {
        fresh = true;
    }

    /**
     * Sets the whole of {@code dest} to the character's version of {@code sourcePose}, which is not changed. A
     * source pose that is not finite is skipped, and leaves {@code dest} as it was.
     *
     * @param dt seconds since the last frame. With 0 the source is taken to have been carried to its place, feet and
     *     all, as when a clip that travels starts its next loop.
     */
    public Pose retarget(Pose sourcePose, float dt, Pose dest) {
        return retarget(sourcePose, dt, null, dest);
    }

    /** The travel is up to {@code path} on the character's floor or, if that is null, to the spot under the pelvis. */
    Pose retarget(Pose sourcePose, float dt, @Nullable Vector3fc path, Pose dest) {
        check(sourcePose, source, "source's");
        check(dest, target, "character's");
        if (sourcePose == dest) {
            throw new InputException("the source's pose and the character's must be two objects");
        }
        if (!isFinite(sourcePose)) {
            reset();
            return dest;
        }
        transfer.apply(sourcePose, floor, dest);
        offsets.apply(dest);
        float elapsed = dt > 0 && Float.isFinite(dt) ? dt : 0;
        if (contacts && contactPass != null) {
            contactPass.apply(sourcePose, floor, dest, steps, detail, elapsed, fresh);
        }
        if (avoidancePass != null) {
            transfer.follow(dest);
            avoidancePass.apply(
                    contacts ? sourcePose : null,
                    dest,
                    contacts && contactPass != null ? contactPass.hands() : null,
                    elapsed,
                    fresh);
        }
        fresh = false;
        travel.set(path != null ? path : space.ground(source.pelvis(sourcePose, point), point))
                .sub(home);
        if (inPlace || rootBone != Skeleton.NONE) {
            transfer.move(dest, travel.negate(point));
        }
        if (!inPlace && rootBone != Skeleton.NONE) {
            dest.setModelPosition(rootBone, dest.modelPosition(rootBone, point).add(travel));
        }
        transfer.follow(dest);
        return dest;
    }

    /** Whether anything corrects the copied rotations. */
    boolean corrects() {
        return contacts || avoidancePass != null;
    }

    boolean takesTravelOut() {
        return inPlace || rootBone != Skeleton.NONE;
    }

    private static boolean isFinite(Pose pose) {
        for (float value : pose.locals()) {
            if (!Float.isFinite(value)) {
                return false;
            }
        }
        return true;
    }

    private static void check(Pose pose, Performer performer, String whose) {
        if (pose.skeleton().jointCount() != performer.skeleton().jointCount()) {
            throw new InputException(
                    "the " + whose + " pose has " + pose.skeleton().jointCount() + " joints, but its skeleton has "
                            + performer.skeleton().jointCount());
        }
    }
}
