package dev.sinew.rig;

import dev.sinew.Internal;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.internal.Planner;
import java.util.List;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * {@link Rig#solve} taken apart, for code that solves many rigs side by side, as a crowd does.
 *
 * <p>A frame is {@link #tick}; then for each component in order {@link #start} and, if that is true, {@link #remember},
 * {@link #solve} or work that stands for it, and {@link #end}; then {@link #measure} for each.
 */
@Internal
public final class RigDriver {
    /**
     * Solves {@linkplain #isSteady steady} components without looking at them, and keeps their goals and measurements in
     * arrays of its own. A large crowd would otherwise spend most of its time waiting for those objects.
     */
    public interface Holder {
        /** Gives the lane's component the {@linkplain #setGoal goals} and measurements of its last solve. */
        void deliver(int lane);

        /** Forgets the lane's component, which is about to change. */
        void release(int lane);
    }

    private RigDriver() {}

    /**
     * A rig like {@code model}, which the definition made and nothing has changed since. The two share their settings'
     * values and what set-up resolved, and the new one makes a helper only when it first needs it.
     */
    public static Rig replicate(RigDefinition definition, Rig model) {
        return definition.newRig(model.skeleton(), model.clips(), model);
    }

    /** Advances the clock, and returns the components in the order in which they run. Do not change the array. */
    public static Component<?>[] tick(Rig rig, float dt) {
        return rig.tick(dt);
    }

    /** Has targets on the rig's bones read this pose, and returns the one that they read before. */
    public static @Nullable Pose show(Rig rig, @Nullable Pose pose) {
        return rig.bones.show(pose);
    }

    /** Runs the action once, as soon as any target rides on one of the rig's bones. */
    public static void whenTargeted(Rig rig, Runnable action) {
        rig.bones.whenTargeted(action);
    }

    /** Has other rigs read this pose even while the rig is being solved, and the rig itself until then. */
    public static void post(Rig rig, Pose pose) {
        rig.bones.post(pose);
    }

    /** Undoes {@link #whenTargeted} and {@link #post}. The last posted pose stays until the rig is next solved. */
    public static void stopPosting(Rig rig) {
        rig.bones.stopPosting();
    }

    /** Whether its last solve ran at full weight, and nothing has changed since or will by itself. */
    public static boolean isSteady(Component<?> component) {
        return component.steady;
    }

    /** Leaves a steady component to a holder, until it or its rig's run order changes, or it is {@link #start}ed. */
    public static void lend(Component<?> component, Holder holder, int lane) {
        component.lend(holder, lane);
    }

    /** Ends that, if it has not ended. */
    public static void takeBack(Component<?> component) {
        component.takeBack();
    }

    /** The component's targets, in the order in which it stated them. */
    public static List<TargetSetting> targets(Component<?> component) {
        return component.targets;
    }

    /** The goal that {@link TargetSetting#update} would find, for a setting that {@linkplain TargetSetting#turns turns} this joint. */
    public static boolean resolve(Target target, Rig rig, int turned, Goal dest) {
        return target.resolveFor(rig, turned, dest);
    }

    /** Leaves the setting as an update that found this goal would, or one that found none after it. */
    public static void setGoal(
            TargetSetting setting, boolean found, Vector3fc position, Quaternionfc rotation, float rotationShare) {
        setting.updated(found, position, rotation, rotationShare);
    }

    public static @Nullable Planner planner(Component<?> component) {
        return component.planner();
    }

    /** Advances the component's fades, and returns whether there is anything to solve. */
    public static boolean start(Component<?> component, float dt) {
        return component.start(dt);
    }

    /** Whether any of the component's targets needs the rig's pose. */
    public static boolean followsBones(Component<?> component) {
        for (int i = 0; i < component.targets.size(); i++) {
            TargetSetting target = component.targets.get(i);
            if (target.anchor() != Skeleton.NONE || target.previousAnchor() != Skeleton.NONE) {
                return true;
            }
        }
        return false;
    }

    /** The joints that the component may move. Do not change the array. */
    public static int[] movedJoints(Component<?> component) {
        return component.moved;
    }

    /** Whether the weight is below 1. If not, {@link #remember} can be left out and {@link #end} ignores its pose. */
    public static boolean blends(Component<?> component) {
        return component.blends();
    }

    /** Keeps the moved joints of the pose to blend back toward, if it {@link #blends}. */
    public static void remember(Component<?> component, Pose pose) {
        component.remember(pose);
    }

    public static boolean solve(Component<?> component, Pose pose, float dt) {
        return component.solve(pose, dt);
    }

    /** Applies the weight to the moved joints of the pose. */
    public static void end(Component<?> component, Pose pose, boolean solved) {
        component.end(pose, solved);
    }

    /** Fills in the status from the finished pose. */
    public static void measure(Component<?> component, Pose pose) {
        component.finish(pose);
    }
}
