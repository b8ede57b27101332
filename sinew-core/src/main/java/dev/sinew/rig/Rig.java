package dev.sinew.rig;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.clip.Clip;
import dev.sinew.ground.Ground;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.internal.Spelling;
import dev.sinew.math.Orientation;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.definition.HumanoidSource;
import dev.sinew.rig.definition.KeysData;
import dev.sinew.rig.definition.ReferenceAxes;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Matrix4fc;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * The IK of one character: components that run over its animated pose, with its place in the world and its own clock.
 * Mistakes throw at set-up; placing and solving allocate nothing. A rig belongs to one thread at a time.
 */
public final class Rig {
    private final Skeleton skeleton;
    private final HumanoidSource humanoid;
    private final Placement placement = new Placement();
    private final List<Component<?>> components = new ArrayList<>();
    private final Map<String, Target> targets = new LinkedHashMap<>();
    private final Map<String, Parameter> parameters = new LinkedHashMap<>();
    private final List<String> oddities = new ArrayList<>();
    private List<Clip> clips = List.of();
    private @Nullable RunOrder order;
    private @Nullable Ground ground;
    private @Nullable Target root;
    private Limits limits;
    private double time;

    @Nullable
    BodyShape givenShape;

    @Nullable
    CallListener calls;

    final TargetedPose bones;

    // Scratch for targets, which rigs on different threads may share and so have none.
    final Goal parentGoal = new Goal();
    final Vector3f travelShift = new Vector3f();
    final Quaternionf travelTurn = new Quaternionf();
    final Orientation carrierFrame = new Orientation();

    /** An empty rig. The skeleton is mapped as a humanoid if and when a component needs that. */
    public Rig(Skeleton skeleton) {
        this(new HumanoidSource(skeleton, null));
    }

    /** An empty rig that resolves slots with this map. */
    public Rig(Humanoid body) {
        this(new HumanoidSource(body.skeleton(), body));
    }

    Rig(HumanoidSource humanoid) {
        this.skeleton = humanoid.skeleton;
        this.humanoid = humanoid;
        limits = Limits.none(skeleton);
        bones = new TargetedPose(skeleton);
    }

    /**
     * A rig for another character of the same skeleton, with copies of the components, targets and parameters as they
     * are set now. Grounds and clips are shared. The placement and all that depends on time start afresh.
     */
    public Rig copy() {
        Rig copy = RigDefinition.toCopy(this).newRig(skeleton, clips).ground(ground);
        for (int i = 0; i < components.size(); i++) {
            components.get(i).completeAnyCopy(copy.components.get(i));
        }
        return copy;
    }

    public Skeleton skeleton() {
        return skeleton;
    }

    /** The humanoid map, if the skeleton has one. */
    public Optional<Humanoid> humanoid() {
        return humanoid.get();
    }

    /** Which way is up in model space: the humanoid's, else +Y. */
    public Vector3f up(Vector3f dest) {
        Optional<Humanoid> body = humanoid();
        return body.isPresent() ? body.get().up(dest) : dest.set(0, 1, 0);
    }

    /** The body's shape, if it is a humanoid: the one that was given, else {@link BodyShape#of} it. */
    public Optional<BodyShape> shape() {
        return givenShape != null ? Optional.of(givenShape) : humanoid().map(BodyShape::of);
    }

    /** Gives the body's shape, which is then saved with the rig, and sets every component up again. */
    public Rig shape(BodyShape shape) {
        if (!shape.humanoid().skeleton().names().equals(skeleton.names())) {
            throw new InputException("the shape was made for another skeleton than this rig's");
        }
        humanoid.offer(shape.humanoid());
        givenShape = shape;
        components.forEach(Component::setUpAgain);
        return this;
    }

    /** The joint that a bone names. */
    public int joint(Bone bone) {
        return bone.resolve(skeleton, this::humanoid);
    }

    /**
     * Adds a component, sets it up and returns it.
     *
     * @throws InputException if its settings do not fit the skeleton; the rig is then as it was
     */
    public <C extends Component<?>> C add(C component) {
        Component<?> added = component;
        if (added.rig != null) {
            throw new InputException(added + " is in a rig already. Each rig needs components of its own.");
        }
        added.checkFits(skeleton);
        humanoid.offer(added.ownHumanoid());
        added.rig = this;
        try {
            added.setUpAgain();
        } catch (InputException e) {
            added.leaveRig();
            throw e;
        }
        components.add(added);
        return component;
    }

    /** Takes a component out, and returns whether it was in this rig. */
    public boolean remove(Component<?> component) {
        if (!components.remove(component)) {
            return false;
        }
        component.leaveRig();
        componentsChanged();
        return true;
    }

    /** The components in the order in which they were added, as a live view. */
    public List<Component<?>> components() {
        return Collections.unmodifiableList(components);
    }

    /** The components in the order in which they run. */
    public List<Component<?>> runOrder() {
        return List.of(order().components());
    }

    /** The component of this name, which must be of this kind. */
    public <C extends Component<C>> C component(String name, Class<C> kind) {
        Map<String, Component<?>> named = new LinkedHashMap<>();
        components.forEach(component -> component.name().ifPresent(given -> named.put(given, component)));
        Component<?> found = Spelling.lookUp("component", name, named);
        if (!kind.isInstance(found)) {
            throw new InputException(
                    "\"" + name + "\" is a " + found.getClass().getSimpleName() + ", not a " + kind.getSimpleName());
        }
        return kind.cast(found);
    }

    /** Names a target, so that {@link #target} finds it, and returns it. */
    public Target addTarget(String name, Target target) {
        return register("target", name, target, targets);
    }

    /** The target of this name. An unknown name throws {@link InputException}. */
    public Target target(String name) {
        return Spelling.lookUp("target", name, targets);
    }

    /** The named targets, as a live view. */
    public Map<String, Target> targets() {
        return Collections.unmodifiableMap(targets);
    }

    /** The targets that components use, named or not, each once. */
    public List<Target> targetsInUse() {
        return components.stream()
                .flatMap(component -> component.targets.stream())
                .flatMap(setting -> Optional.ofNullable(setting.orNull()).stream())
                .distinct()
                .toList();
    }

    /** Names a parameter, so that {@link #parameter} finds it, and returns it. */
    public Parameter addParameter(String name, Parameter parameter) {
        return register("parameter", name, parameter, parameters);
    }

    /** The parameter of this name. An unknown name throws {@link InputException}. */
    public Parameter parameter(String name) {
        return Spelling.lookUp("parameter", name, parameters);
    }

    /** The named parameters, as a live view. */
    public Map<String, Parameter> parameters() {
        return Collections.unmodifiableMap(parameters);
    }

    /** The clips that components may name in their settings. */
    public List<Clip> clips() {
        return clips;
    }

    /** The one of {@link #clips} that has this name. */
    @Internal
    public Clip clip(String name) {
        List<String> names = clips.stream().map(Clip::name).toList();
        if (!names.contains(name)) {
            throw new InputException("no clip \"" + name + "\"."
                    + (clips.isEmpty() ? " The rig was given no clips." : Spelling.suggestion(name, names)));
        }
        return clips.get(names.indexOf(name));
    }

    /** Sets the clips that components may name; do it before adding those. */
    public Rig clips(List<Clip> clips) {
        this.clips = List.copyOf(clips);
        return this;
    }

    /** The joint limits that components honour; none at first. */
    public Limits limits() {
        return limits;
    }

    /**
     * Sets the joint limits, and sets every component up again.
     *
     * @throws InputException if they are another skeleton's, or a component refuses them; the old ones then stay
     */
    public Rig limits(Limits limits) {
        if (!limits.skeleton().names().equals(skeleton.names())) {
            throw new InputException("the limits were made for another skeleton than this rig's");
        }
        Limits before = this.limits;
        this.limits = limits;
        try {
            components.forEach(Component::setUpAgain);
        } catch (InputException e) {
            this.limits = before;
            components.forEach(Component::setUpAgain);
            throw e;
        }
        return this;
    }

    /** The ground for every component that has none of its own. */
    public @Nullable Ground ground() {
        return ground;
    }

    /** Sets the ground, in world space, for every component that has none of its own; null for none. */
    public Rig ground(@Nullable Ground ground) {
        this.ground = ground;
        return this;
    }

    /** The target that moves the whole character in a bake. A game calls {@link #place} instead. */
    public @Nullable Target root() {
        return root;
    }

    /** Sets the target, in world space, that moves the whole character in a bake; null for none. */
    public Rig root(@Nullable Target root) {
        if (root != null && root.top().inCharacterSpace) {
            throw new InputException("the root moves the character, so it must lie in the world, not on the character");
        }
        this.root = root;
        return this;
    }

    /** Puts the character's model space at a position and rotation in the world. */
    public Rig place(Vector3fc position, Quaternionfc rotation) {
        placement.set(position, rotation, 1, 1, 1);
        return this;
    }

    /** Puts the character in the world with a scale, which may be uneven or negative. */
    public Rig place(Vector3fc position, Quaternionfc rotation, Vector3fc scale) {
        placement.set(position, rotation, scale.x(), scale.y(), scale.z());
        return this;
    }

    /** Puts the character in the world by an affine matrix. */
    public Rig place(Matrix4fc modelToWorld) {
        placement.set(modelToWorld);
        return this;
    }

    public Placement placement() {
        return placement;
    }

    /**
     * Says how far the animated pose has itself gone over the ground, in model space: a rotation about the origin and then
     * a translation. Only {@linkplain Target#travelling travelling} targets use it. A bake sets it from the clip, and a
     * game can take it from {@code ClipEditor.travel}.
     */
    public Rig travel(Vector3fc translation, Quaternionfc rotation) {
        travelShift.set(translation);
        travelTurn.set(rotation);
        return this;
    }

    /** The rig's clock, in seconds, at which keyed targets and parameters are read. Each solve adds its {@code dt}. */
    public float time() {
        return (float) time;
    }

    /** Sets the clock and nothing else. After a jump, {@link #reset} too. */
    public Rig time(double seconds) {
        if (!Double.isFinite(seconds)) {
            throw new InputException("the time is " + seconds + "; it must be finite");
        }
        time = seconds;
        return this;
    }

    /** The time of the last key of any target or parameter, in seconds; 0 with none. */
    public float keyedDuration() {
        List<Target> all = new ArrayList<>(targets.values());
        all.addAll(targetsInUse());
        List<@Nullable Parameter> numbers = new ArrayList<>(parameters.values());
        components.forEach(
                component -> component.settings.numbers().forEach(number -> numbers.add(number.parameter())));
        float end = root == null ? 0 : root.keyedDuration();
        for (Target target : all) {
            end = Math.max(end, target.keyedDuration());
        }
        for (Parameter parameter : numbers) {
            end = Math.max(end, parameter == null ? 0 : KeysData.end(parameter.curve()));
        }
        return end;
    }

    /**
     * Runs the components over {@code animated}, which is not changed unless it is {@code dest} too.
     *
     * @param dt seconds since the last solve, 0 or more
     */
    public Pose solve(Pose animated, float dt, Pose dest) {
        if (dest.skeleton().jointCount() != skeleton.jointCount()) {
            throw new InputException("the pose has " + dest.skeleton().jointCount()
                    + " joints, but the rig's skeleton has " + skeleton.jointCount());
        }
        bones.beginSolve(dest.set(animated));
        Component<?>[] ordered = tick(dt);
        for (Component<?> component : ordered) {
            component.run(dest, dt);
        }
        for (Component<?> component : ordered) {
            component.finish(dest);
        }
        bones.endSolve(dest);
        return dest;
    }

    /** From 0 to 1: how firmly any component holds a hand or foot on something that does not move with the body. */
    @Internal
    public float holdOn(int joint) {
        float firmest = 0;
        for (int i = 0; i < components.size(); i++) {
            Component<?> component = components.get(i);
            if (component.status().state() == Status.State.ACTIVE) {
                firmest = Math.max(firmest, component.weight() * component.holdOn(joint));
            }
        }
        return firmest;
    }

    /** Forgets smoothing and plants and finishes fades, for a teleport or a seek. The clock and the settings stay. */
    public void reset() {
        for (int i = 0; i < components.size(); i++) {
            components.get(i).reset();
        }
    }

    /** Saves or restores the clock and all that the components hold that depends on time. */
    public void visitState(StateVisitor visitor) {
        time = visitor.time(time);
        components.forEach(component -> component.visitAllState(visitor));
    }

    /** What is odd about the set-up without being a mistake. */
    public List<String> warnings() {
        return Stream.concat(oddities.stream(), order().warnings().stream()).toList();
    }

    /** Adds a {@linkplain Component#replicate replica} of another rig's component. */
    void addLike(Component<?> model, Value data, Scope scope) {
        components.add(model.replicate(data, scope, this));
        componentsChanged();
    }

    /** Takes the names of all other targets and parameters away. They stay in use. */
    void keepNames(Collection<?> targetNames, Collection<?> parameterNames) {
        targets.keySet().retainAll(targetNames);
        parameters.keySet().retainAll(parameterNames);
    }

    ReferenceAxes referenceAxes() {
        return humanoid.axes();
    }

    void noteOddity(String warning) {
        oddities.add(warning);
    }

    /** Advances the clock, and returns the live array of components in the order in which they run. */
    Component<?>[] tick(float dt) {
        if (!(dt >= 0 && Float.isFinite(dt))) {
            throw new InputException("dt is " + dt + "; it must be 0 or more seconds");
        }
        time += dt;
        return order().components();
    }

    void componentsChanged() {

        order = null;
    }

    void targetsChanged() {

        if (order != null) {
            order.targetsChanged();
        }
    }

    void checkNameIsFree(Component<?> component, ValueSetting<String> name) {
        for (Component<?> other : components) {
            if (other != component && other.name().isPresent() && other.name().equals(component.name())) {
                throw name.error("another component is named \"" + name.get() + "\" already");
            }
        }
    }

    private RunOrder order() {
        if (order == null) {
            order = new RunOrder(skeleton, components);
        }
        return order;
    }

    private static <T> T register(String kind, String name, T value, Map<String, T> named) {
        if (named.putIfAbsent(name, value) != null) {
            throw new InputException("the rig has a " + kind + " \"" + name + "\" already");
        }
        return value;
    }
}
