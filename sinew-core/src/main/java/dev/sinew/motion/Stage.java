package dev.sinew.motion;

import dev.sinew.Internal;
import dev.sinew.clip.BoneLayer;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Player;
import dev.sinew.edit.ClipEditor;
import dev.sinew.edit.ClipTravel;
import dev.sinew.feet.Stride;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Goal;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Status;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Plays a clip through a rig as a game would, where there is no game: it places the character by the rig's root, carries
 * it along the rig's ground, and solves. Its poses are in the scene's space, with that placement written into them. Where a
 * {@link Stride} asks for quicker steps on stairs, it plays the clip faster. It takes over the rig's placement and clock.
 */
public final class Stage {
    /** Finding a clip's travel reads all of it, and an editor makes a new stage for each move of a drag. */
    private static final Map<Clip, ClipTravel> TRAVELS = Collections.synchronizedMap(new WeakHashMap<>());

    private final Rig rig;
    private final Player player;
    private final PlacementWriter placer;
    private final @Nullable Stride stride;
    private final Pose before;
    private final Pose after;
    private final Vector3f up;
    /** About the character's height, in scene units. */
    private final float size;

    private BoneLayer layer = BoneLayer.NONE;
    /** Null while no target needs it. */
    private @Nullable ClipTravel travel;

    private final Vector3f shift = new Vector3f();
    private final Quaternionf turn = new Quaternionf();
    private float time;
    /** In seconds: how far quicker steps have taken the clip ahead of the time. */
    private float gained;

    private float floor;
    private boolean started;

    private final Goal root = new Goal();
    private final GroundHit hit = new GroundHit();
    private final Vector3f centre = new Vector3f();
    private final Vector3f origin = new Vector3f();
    private final Vector3f down;

    /** A stage for a rig whose components are all added. The clip loops. */
    public Stage(Rig rig, Clip clip) {
        this.rig = rig;
        player = new Player(clip);
        placer = new PlacementWriter(rig);
        stride = rig.components().stream()
                .filter(Stride.class::isInstance)
                .map(Stride.class::cast)
                .findFirst()
                .orElse(null);
        before = new Pose(rig.skeleton());
        after = new Pose(rig.skeleton());
        up = rig.up(new Vector3f());
        down = up.negate(new Vector3f());
        size = sizeAround(before, placer.centre);
        if (Stream.concat(rig.targets().values().stream(), rig.targetsInUse().stream())
                .anyMatch(Target::travels)) {
            followTravel();
        }
    }

    /** Tells the rig of the clip's travel at each step, even if none of its own targets travels. */
    @Internal
    public Stage followTravel() {
        if (player.clip().tracks().isEmpty()) {
            return this;
        }
        travel = TRAVELS.computeIfAbsent(
                player.clip(),
                clip -> rig.humanoid()
                        .map(ClipEditor::of)
                        .orElseGet(() -> ClipEditor.forSkeleton(rig.skeleton()))
                        .travel(clip));
        return this;
    }

    public BoneLayer layer() {
        return layer;
    }

    /** Puts bone keys on top of the clip. They run on the stage's time, and do not loop with the clip. */
    public Stage layer(BoneLayer keys) {
        layer = keys;
        return this;
    }

    private static float sizeAround(Pose rest, int centre) {
        float farthest = 0;
        Vector3f from = new Vector3f(), to = new Vector3f();
        for (int joint = 0; centre != Skeleton.NONE && joint < rest.skeleton().jointCount(); joint++) {
            if (rest.skeleton().isAncestor(centre, joint)) {
                farthest = Math.max(farthest, rest.modelPosition(centre, from).distance(rest.modelPosition(joint, to)));
            }
        }
        return farthest > 0 ? 2 * farthest : 1;
    }

    public Rig rig() {
        return rig;
    }

    /** The clip's pose at the last time, placed but not solved, as a live view. */
    public Pose animatedPose() {
        return before;
    }

    /** The solved pose at the last time, as a live view. */
    public Pose solvedPose() {
        return after;
    }

    /** Whether the poses have the placement written into this joint or one above it. */
    @Internal
    public boolean isPlaced(int joint) {
        return joint != Skeleton.NONE
                && (placer.moves(joint) || isPlaced(rig.skeleton().parent(joint)));
    }

    /** Makes the next {@link #stepTo} start afresh, fully settled. */
    public void reset() {
        started = false;
    }

    /** Moves on to a time in seconds, in one step, and returns {@link #solvedPose}. Going back in time starts afresh. */
    public Pose stepTo(float seconds) {
        started &= seconds >= time;
        if (!started) {
            rig.reset();
        }
        float dt = started ? seconds - time : 0;
        time = seconds;
        gained = started ? gained + dt * (climbRate() - 1) : 0;
        layer.apply(seconds, player.seek(seconds + gained).sample(before));
        if (travel != null) {
            rig.travel(travel.translation(player.time(), shift), travel.rotation(player.time(), turn));
        }

        boolean placed = findPlacement();
        started = true;

        after.set(before);
        if (placed) {
            placer.unplaceScenery(after, shift, turn);
        }
        rig.place(shift, turn).time((double) seconds - dt).solve(after, dt, after);
        if (placed) {
            placer.restoreScenery(after, before);
            placer.placeCharacter(after, shift, turn);
            placer.placeCharacter(before, shift, turn);
        }
        return after;
    }

    private float climbRate() {
        return stride != null && stride.status().state() == Status.State.ACTIVE ? stride.takeClimbRate() : 1;
    }

    /** Where a target is at the last time, in the scene's space; false if it is not set. */
    public boolean locate(Target target, Vector3f dest) {
        // The rig's last pose has the placement written into it, so bones are in the scene's space already.
        if (!target.resolve(rig, root)) {
            return false;
        }
        if (target.followsBoneOf(rig)) {
            dest.set(root.position());
        } else {
            rig.placement().pointToWorld(root.position(), dest);
        }
        return true;
    }

    private boolean findPlacement() {
        Target mover = rig.root();
        rig.time(time).place(shift.zero(), turn.identity());
        if (mover != null && mover.resolve(rig, root) && root.isFinite()) {
            shift.set(root.position());
            turn.set(root.rotation());
        }
        Ground ground = rig.ground();
        if (ground != null && placer.centre != Skeleton.NONE) {
            floor = started ? floor : shift.dot(up);
            Rotations.rotate(turn, before.modelPosition(placer.centre, centre), centre)
                    .add(shift);
            findFloor(ground);
            shift.fma(floor - shift.dot(up), up);
        }
        return shift.lengthSquared() > 0 || !turn.equals(0, 0, 0, 1);
    }

    /** Looks down from waist height first, so as to pass under roofs. Over a hole, the floor stays as it was. */
    private void findFloor(Ground ground) {
        for (float above = size / 2; above < size * 1e5f; above *= 8) {
            float start = floor + above;
            centre.fma(-centre.dot(up), up, origin).fma(start, up);
            if (ground.raycast(origin, down, size * 1e5f, Ground.ALL_LAYERS, hit)) {
                floor = Math.abs(start - hit.distance()) < 1e-6f * above ? 0 : start - hit.distance();
                return;
            }
        }
    }
}
