package dev.sinew.rig;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.definition.PlainData;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.smoothing.Fade;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A component's {@link Target}, which can change to another over time without a jump. */
public final class TargetSetting extends Setting {
    /** As of the last update. Made first, so that it shares this setting's cache lines. */
    private final Goal goal = new Goal();

    private final Settings group;
    private final Fade change = new Fade();
    private final GoalBlend blend = new GoalBlend();
    private float startPresence;
    private @Nullable Target target;
    /** What a change starts from; it goes on moving meanwhile. */
    private @Nullable Target previous;
    /** The first that was ever set, by which a snapshot knows a target that has no name. */
    private @Nullable Target first;

    // As of the last update. A change starts from these, so it does not matter when in the frame it is asked for.
    private final Goal destination = new Goal();
    private boolean found;
    private float presence;
    private boolean upToDate;

    private int turned = Skeleton.NONE;

    TargetSetting(Settings parent, String name, String help) {
        super(parent.owner, parent.path(), name, help);
        group = parent;
    }

    public @Nullable Target orNull() {
        return target;
    }

    /** Changes to another target, or to none, at once. */
    public void set(@Nullable Target next) {
        set(next, 0);
    }

    /**
     * Changes to another target, or to none, over {@code seconds}, from wherever the goal is now. Asking again for the
     * change that is under way can hurry it, but does not hold it back.
     */
    public void set(@Nullable Target next, float seconds) {
        Fade.check(seconds);
        if (next == target && !change.outlasts(seconds)) {
            return;
        }
        int oldAnchor = anchor(), oldPreviousAnchor = previousAnchor();
        if (seconds > 0 && owner.rig != null) {
            startFromHere();
            change.start(seconds);
            owner.targetsMayBeChanging = true;
        } else {
            change.finish();
            upToDate = false;
        }
        target = next;
        owner.steady = false;
        first = first == null ? next : first;
        reorderIf(anchor() != oldAnchor || previousAnchor() != oldPreviousAnchor);
    }

    /**
     * Says which joint takes the goal's rotation, so that a rotation in {@linkplain Target#referenceAxes reference
     * axes} comes as that joint's own. For {@link Component#setUp}.
     */
    public void turns(int joint) {
        turned = joint;
    }

    /** Works out {@link #goal} for this frame, and returns false if there is none. It may be not finite. */
    public boolean update() {
        Rig rig = owner.rig;
        found = rig != null && target != null && target.resolveFor(rig, turned, goal);
        presence = found ? 1 : 0;
        if (rig != null && owner.targetsMayBeChanging && change.isRunning()) {
            blendFromStart(rig);
        }
        upToDate = true;
        return presence > 0;
    }

    private void blendFromStart(Rig rig) {
        if (found) {
            destination.set(goal);
        }
        boolean hasStart = startPresence > 0 && blend.follow(previous, rig, turned);
        float progress = change.progress();
        presence = Scalars.lerp(hasStart ? startPresence : 0, presence, progress);
        if (hasStart && !found) {
            goal.set(blend.start);
        } else if (hasStart && goal.isFinite()) {
            blend.toward(goal, progress, group.followsRotationShare());
        }
    }

    /** In model space, as of the last {@link #update}. */
    public Goal goal() {
        return goal;
    }

    /** 1 with a target and 0 with none; in between while changing from one to the other. */
    public float presence() {
        return presence;
    }

    private void startFromHere() {
        if (!change.isRunning()) {
            boolean held = upToDate && presence > 0 && goal.isFinite();
            startPresence = held || (target != null && target.isSet()) ? 1 : 0;
            previous = target;
            blend.startOnTarget(held ? goal : null);
        } else if (change.hasAdvanced()) {
            if (!upToDate) {
                update();
            }
            startPresence = presence;
            // With no destination to go by, the old start is still where the goal is.
            if (found && goal.isFinite()) {
                previous = target;
                blend.startBeside(destination, goal);
            }
        }
        blend.forgetWayRound();
    }

    /** A number of no meaning, for which all that {@link #update} touches has to be fetched. */
    float fetch() {
        return goal.position.x + goal.rotation.w + (target == null ? 0 : target.position.z);
    }

    boolean isChanging() {
        return change.isRunning();
    }

    void advance(float dt) {
        upToDate = false;
        if (change.isRunning()) {
            int oldAnchor = previousAnchor();
            change.advance(dt);
            reorderIf(previousAnchor() != oldAnchor);
        }
    }

    void finishChange() {
        reorderIf(previousAnchor() != Skeleton.NONE);
        change.finish();
        upToDate = false;
    }

    /** The target that a change is starting from. */
    @Nullable
    Target previous() {
        return change.isRunning() ? previous : null;
    }

    @Nullable
    Target first() {
        return first;
    }

    /** Points at these targets and changes no other state, for a snapshot. Returns what undoes it. */
    Runnable point(@Nullable Target to, @Nullable Target from) {
        Target oldTarget = target, oldPrevious = previous;
        target = to;
        owner.steady = false;
        previous = from;
        reorderIf(true);
        return () -> point(oldTarget, oldPrevious);
    }

    /** The joint of this rig that carries the target, or {@link Skeleton#NONE}. */
    int anchor() {
        return target == null ? Skeleton.NONE : target.anchor(owner.rig);
    }

    int previousAnchor() {
        return previous == null || !change.isRunning() ? Skeleton.NONE : previous.anchor(owner.rig);
    }

    /** Stored snapshots hold this layout: changing it takes a new version of their format. */
    void visitState(StateVisitor visitor) {
        int oldAnchor = previousAnchor();
        change.visitState(visitor);
        owner.targetsMayBeChanging |= change.isRunning();
        blend.visitState(visitor);
        goal.visitState(visitor);
        destination.visitState(visitor);
        found = visitor.flag(found);
        presence = visitor.number(presence);
        upToDate = visitor.flag(upToDate);
        startPresence = visitor.number(startPresence);
        reorderIf(previousAnchor() != oldAnchor);
    }

    boolean isSound() {
        return change.isSound() && presence >= 0 && presence <= 1 && startPresence >= 0 && startPresence <= 1;
    }

    /** The order depends on which bones carry targets, and must do so on nothing else, or machines would differ. */
    private void reorderIf(boolean anchorsChanged) {
        if (anchorsChanged && owner.rig != null) {
            owner.rig.targetsChanged();
        }
    }

    @Override
    void read(Value data, Scope scope) {
        set(scope.target(data));
    }

    @Override
    @Nullable
    Object write(Scope scope) {
        return target == null ? null : scope.write(target);
    }

    @Override
    Map<String, Object> schema(Scope scope) {
        return PlainData.reference("target");
    }
}
