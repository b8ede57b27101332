package dev.sinew.rig;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.skeleton.Skeleton;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A component's {@link Target}, which can change to another over time without a jump. */
public final class TargetSetting extends Setting {
    private final Goal goal = new Goal();
    private final Fade change = new Fade();
    private @Nullable Target target;
    private float presence;

    // A change starts from the previous target, still moving, plus what an interrupted change had left to go.
    private @Nullable Target previous;
    private final Goal start = new Goal();
    private final Goal leftOver = new Goal();
    private float startPresence;

    TargetSetting(Settings parent, String name, String help) {
        super(parent.owner, parent.path(), name, help);
    }

    public @Nullable Target orNull() {
        return target;
    }

    /** Changes to another target, or to none, at once. */
    public void set(@Nullable Target next) {
        set(next, 0);
    }

    /** Changes to another target, or to none, over {@code seconds}, from wherever the goal is now. */
    public void set(@Nullable Target next, float seconds) {
        Fade.check(seconds);
        if (next == target && seconds > 0) {
            return;
        }
        int oldAnchor = anchor(), oldPreviousAnchor = previousAnchor();
        Rig rig = owner.rig;
        if (seconds > 0 && rig != null) {
            startFromHere(rig);
            change.start(seconds);
        } else {
            finishChange();
        }
        target = next;
        if (rig != null && (anchor() != oldAnchor || previousAnchor() != oldPreviousAnchor)) {
            rig.orderAgain();
        }
    }

    /** Works out {@link #goal} for this frame, and returns false if there is none. It may be not finite. */
    public boolean update() {
        Rig rig = owner.rig;
        boolean found = rig != null && target != null && target.resolve(rig, goal);
        presence = found ? 1 : 0;
        if (rig != null && change.isRunning()) {
            blendFromStart(rig, found);
        }
        return presence > 0;
    }

    /** In model space, as of the last {@link #update}. */
    public Goal goal() {
        return goal;
    }

    /** 1 with a target and 0 with none; in between while changing from one to the other. */
    public float presence() {
        return presence;
    }

    private void startFromHere(Rig rig) {
        startPresence = update() && goal.isFinite() ? presence : 0;
        previous = target != null && target.resolve(rig, start) && start.isFinite() ? target : null;
        leftOver.set(goal);
        if (previous != null) {
            leftOver.position.sub(start.position);
            leftOver.rotation.premul(start.rotation.conjugate());
        }
    }

    private void blendFromStart(Rig rig, boolean found) {
        float progress = change.progress();
        presence = Scalars.lerp(startPresence, presence, progress);
        if (startPresence == 0) {
            return;
        }
        if (previous == null) {
            start.set(leftOver);
        } else if (previous.resolve(rig, start)) {
            start.position.add(leftOver.position);
            start.rotation.mul(leftOver.rotation);
            start.rotationShare = leftOver.rotationShare;
        } else {
            return;
        }
        if (!found) {
            goal.set(start);
            return;
        }
        // A target with no rotation of its own has no say in the blended one.
        float share = Scalars.lerp(start.rotationShare, goal.rotationShare, progress);
        float turned = share > 0 ? goal.rotationShare * progress / share : progress;
        start.position.lerp(goal.position, progress, goal.position);
        Rotations.slerp(start.rotation, goal.rotation, turned, goal.rotation);
        goal.rotationShare = share;
    }

    boolean isChanging() {
        return change.isRunning();
    }

    void advance(float dt) {
        change.advance(dt);
    }

    void finishChange() {
        change.finish();
        previous = null;
    }

    /** The joint of this rig that carries the target, or {@link Skeleton#NONE}. */
    int anchor() {
        return target == null ? Skeleton.NONE : target.anchor(owner.rig);
    }

    int previousAnchor() {
        return previous == null || !change.isRunning() ? Skeleton.NONE : previous.anchor(owner.rig);
    }

    void visitState(StateVisitor visitor) {
        change.visitState(visitor);
        leftOver.visitState(visitor);
        startPresence = visitor.number(startPresence);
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
        return Forms.reference("target");
    }
}
