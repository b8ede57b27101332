package dev.sinew.rig;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.joml.Vector3f;

/** One way of using a kind of component, for {@link ComponentContract}. Points are in the plain figure's space. */
public final class Scenario {
    /** Where {@link TestScene#moving} is, from 0 at the start to 1 at the end, four seconds later. */
    public interface Path {
        Vector3f at(float share);
    }

    /** The checks that a scenario may be excused from, so long as another of its kind takes them. */
    public enum Check {
        GOAL_MET,
        TRUTHFUL
    }

    final String name;
    final Function<TestScene, Component<?>> component;
    Path path;
    Path travel;
    Function<TestScene, Component<?>> alreadyMet;
    BiFunction<TestScene, Vector3f, Float> error;
    String hash = "not pinned";
    final Map<Variant, String> excused = new EnumMap<>(Variant.class);
    final Map<Check, String> excusedChecks = new EnumMap<>(Check.class);

    /** {@code component} makes a component that changes the pose, not yet in the rig. */
    public Scenario(String name, Function<TestScene, Component<?>> component) {
        this.name = name;
        this.component = component;
    }

    /** A smooth path, made with {@code Trig}, through the hard places; leave it out if there is no target. */
    public Scenario path(Path path) {
        this.path = path;
        return this;
    }

    /** A smooth path along which the character is placed, for a component that needs it to move. */
    public Scenario travel(Path travel) {
        this.travel = travel;
        return this;
    }

    /** A component whose goal the scene's animated pose meets already. By default it is given its own result to solve. */
    public Scenario alreadyMet(Function<TestScene, Component<?>> component) {
        alreadyMet = component;
        return this;
    }

    /** The error that the status should report, worked out from the solved pose and the path's point. It is required. */
    public Scenario error(BiFunction<TestScene, Vector3f, Float> error) {
        this.error = error;
        return this;
    }

    /** The hash of the poses along the path. It pins the bits across JVMs, and says nothing of whether they are right. */
    public Scenario hash(String hash) {
        this.hash = hash;
        return this;
    }

    /** Leaves out a variant in which this is a different problem, for a reason of geometry. */
    public Scenario differsUnder(Variant variant, String reason) {
        excused.put(variant, reason);
        return this;
    }

    /** Leaves out a check that has no meaning for this scenario, for the reason given. */
    public Scenario excusedFrom(Check check, String reason) {
        excusedChecks.put(check, reason);
        return this;
    }
}
