package dev.sinew.rig;

import dev.sinew.Internal;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.definition.PlainData;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.smoothing.Fade;
import java.util.Map;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** A component's {@link Target}, which can change to another over time without a jump. */
public final class TargetSetting extends Setting {
    /** As of the last update. Made first, so that it shares this setting's cache lines. */
    private final Goal goal = new Goal();

    private final Settings group;
    /** Null in a crowd's character until its target first changes over time. */
    private @Nullable Change change;

    private @Nullable Target target;
    /** What a change starts from; it goes on moving meanwhile. */
    private @Nullable Target previous;
    /** The first that was ever set, by which a snapshot knows a target that has no name. */
    private @Nullable Target first;

    // As of the last update. A change starts from these, so it does not matter when in the frame it is asked for.

    private boolean found;
    private float presence;
    private boolean upToDate;

    private int turned = Skeleton.NONE;

    /** A change from one target to another. */
    private static final class Change {
        final Fade fade = new Fade();
        final GoalBlend blend = new GoalBlend();
        float startPresence;

        /** Where the new target was at the last update. */
        final Goal destination = new Goal();
    }

    TargetSetting(Settings parent, String name, String help) {
        super(parent.owner, parent.path(), name, help, null);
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
        if (next == target && (change == null || !change.fade.outlasts(seconds))) {
            return;
        }
        owner.unsettle();
        int oldAnchor = anchor(), oldPreviousAnchor = previousAnchor();
        if (seconds > 0 && owner.rig != null) {
            startFromHere(change());
            change().fade.start(seconds);
            owner.targetsMayBeChanging = true;
        } else {
            endChange();
        }
        target = next;
        first = first == null ? next : first;
        reorderIf(anchor() != oldAnchor || previousAnchor() != oldPreviousAnchor);
    }

    /**
     * Says which joint takes the goal's rotation, so that a rotation in {@linkplain Target#referenceAxes reference
     * axes} comes as that joint's own. For {@link Component#setUp}.
     */
    @Internal
    public void turns(int joint) {
        turned = joint;
    }

    /** Works out {@link #goal} for this frame, and returns false if there is none. It may be not finite. */
    public boolean update() {
        owner.takeBack();
        Rig rig = owner.rig;
        found = rig != null && target != null && target.resolveFor(rig, turned, goal);
        presence = found ? 1 : 0;
        if (rig != null && owner.targetsMayBeChanging && isChanging()) {
            blendFromStart(change(), rig);
        }
        upToDate = true;
        return presence > 0;
    }

    private void blendFromStart(Change change, Rig rig) {
        if (found) {
            change.destination.set(goal);
        }
        boolean hasStart = change.startPresence > 0 && change.blend.follow(previous, rig, turned);
        float progress = change.fade.progress();
        presence = Scalars.lerp(hasStart ? change.startPresence : 0, presence, progress);
        if (hasStart && !found) {
            goal.set(change.blend.start);
        } else if (hasStart && goal.isFinite()) {
            change.blend.toward(goal, progress, group.followsRotationShare());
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

    /** The same, for a target that does not ride on the character's own bones; else 0. */
    @Internal
    public float presenceOffBody() {
        return anchor() == Skeleton.NONE && previousAnchor() == Skeleton.NONE ? presence : 0;
    }

    private void startFromHere(Change change) {
        if (!isChanging()) {
            boolean held = upToDate && presence > 0 && goal.isFinite();
            change.startPresence = held || (target != null && target.isSet()) ? 1 : 0;
            previous = target;
            change.blend.startOnTarget(held ? goal : null);
        } else if (change.fade.hasAdvanced()) {
            if (!upToDate) {
                update();
            }
            change.startPresence = presence;
            // With no destination to go by, the old start is still where the goal is.
            if (found && goal.isFinite()) {
                previous = target;
                change.blend.startBeside(change.destination, goal);
            }
        }
        change.blend.forgetWayRound();
    }

    /** Stands for an {@link #update} that a {@link RigDriver.Holder} did, while no change was under way. */
    void updated(boolean found, Vector3fc position, Quaternionfc rotation, float rotationShare) {
        this.found = found;
        presence = found ? 1 : 0;
        goal.position.set(position);
        goal.rotation.set(rotation);
        goal.rotationShare = rotationShare;
    }

    boolean isChanging() {
        return change != null && change.fade.isRunning();
    }

    void advance(float dt) {
        upToDate = false;
        if (isChanging()) {
            int oldAnchor = previousAnchor();
            change().fade.advance(dt);
            reorderIf(previousAnchor() != oldAnchor);
        }
    }

    void finishChange() {
        reorderIf(previousAnchor() != Skeleton.NONE);
        endChange();
    }

    private void endChange() {
        if (change != null) {
            change.fade.finish();
        }
        upToDate = false;
    }

    /** Makes what a change of target needs, so that none allocates. */
    void reserve() {
        change();
    }

    private Change change() {
        if (change == null) {
            change = new Change();
        }
        return change;
    }

    /** The target that a change is starting from. */
    @Nullable
    Target previous() {
        return isChanging() ? previous : null;
    }

    @Nullable
    Target first() {
        return first;
    }

    /** Points at these targets and changes no other state, for a snapshot. Returns what undoes it. */
    Runnable point(@Nullable Target to, @Nullable Target from) {
        Target oldTarget = target, oldPrevious = previous;
        owner.unsettle();
        target = to;
        previous = from;
        reorderIf(true);
        return () -> point(oldTarget, oldPrevious);
    }

    /** The joint of this rig that carries the target, or {@link Skeleton#NONE}. */
    int anchor() {
        return target == null ? Skeleton.NONE : target.anchor(owner.rig);
    }

    int previousAnchor() {
        return previous == null || !isChanging() ? Skeleton.NONE : previous.anchor(owner.rig);
    }

    /** Stored snapshots hold this layout: changing it takes a new version of their format. */
    void visitState(StateVisitor visitor) {
        owner.takeBack();
        int oldAnchor = previousAnchor();
        Change change = change();
        change.fade.visitState(visitor);
        owner.targetsMayBeChanging |= isChanging();
        change.blend.visitState(visitor);
        goal.visitState(visitor);
        change.destination.visitState(visitor);
        found = visitor.flag(found);
        presence = visitor.number(presence);
        upToDate = visitor.flag(upToDate);
        change.startPresence = visitor.number(change.startPresence);
        reorderIf(previousAnchor() != oldAnchor);
    }

    boolean isSound() {
        Change change = change();
        return change.fade.isSound()
                && presence >= 0
                && presence <= 1
                && change.startPresence >= 0
                && change.startPresence <= 1;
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
