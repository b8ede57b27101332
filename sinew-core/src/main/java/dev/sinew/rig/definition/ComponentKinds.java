package dev.sinew.rig.definition;

import dev.sinew.InputException;
import dev.sinew.internal.Spelling;
import dev.sinew.rig.Component;
import dev.sinew.rig.RigParts;
import dev.sinew.rig.Scope;
import dev.sinew.rig.Value;
import java.lang.reflect.Constructor;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The kinds of component that rig files can name: Sinew's own, and any that a program provides as a service. */
public final class ComponentKinds {
    private static final Map<String, Supplier<Component<?>>> BY_TYPE = load();

    private ComponentKinds() {}

    /** By their names in rig files, sorted. */
    public static Map<String, Supplier<Component<?>>> all() {
        return BY_TYPE;
    }

    /** A component with the type and settings that {@code value} gives, not yet in a rig. */
    public static Component<?> read(Value value, Scope scope) {
        String type = value.get("type").keyword(BY_TYPE.keySet());
        Component<?> component = value.get("type")
                .here(() -> Spelling.lookUp("component type", type, BY_TYPE))
                .get();
        RigParts.read(component, value, scope);
        return component;
    }

    public static Map<String, Object> write(Component<?> component, Scope scope) {
        Map<String, Object> data = PlainData.object("type", component.type());
        if (RigParts.write(RigParts.settings(component), scope) instanceof Map<?, ?> settings) {
            settings.forEach((key, value) -> data.put(key.toString(), value));
        }
        return data;
    }

    /** Refuses a component that could not be made again from a rig file. */
    public static void requireListed(Component<?> component) {
        if (!BY_TYPE.containsKey(component.type())) {
            throw new InputException("the component " + component + " cannot be saved, as its kind is not"
                    + " listed. Give " + component.getClass().getName() + " a public constructor of no arguments, and"
                    + " name it in META-INF/services/" + Component.class.getName() + " or in a module's \"provides\".");
        }
    }

    /** A new component of the same kind, listed or not, with default settings. */
    public static Component<?> another(Component<?> component) {
        Class<?> kind = component.getClass();
        Supplier<Component<?>> listed = BY_TYPE.get(component.type());
        Supplier<Component<?>> maker = constructor(kind).orElse(listed);
        if (maker == null) {
            throw new InputException("the component " + component + " cannot be copied. Give " + kind.getName()
                    + " a constructor of no arguments, or override newBlank().");
        }
        return maker.get();
    }

    /** Iterates, because older Android has no {@code ServiceLoader.stream()}. */
    private static Map<String, Supplier<Component<?>>> load() {
        Map<String, Supplier<Component<?>>> kinds = new TreeMap<>();
        for (Component<?> first : providers()) {
            Class<?> kind = first.getClass();
            kinds.put(first.type(), constructor(kind).orElse(() -> provided(kind)));
        }
        return kinds;
    }

    /** Empty if the class has none without arguments, or its module keeps it from this one. */
    private static Optional<Supplier<Component<?>>> constructor(Class<?> kind) {
        try {
            Constructor<?> constructor = kind.getDeclaredConstructor();
            constructor.setAccessible(true);
            return Optional.of(() -> construct(constructor));
        } catch (NoSuchMethodException | RuntimeException e) {
            return Optional.empty();
        }
    }

    private static Component<?> construct(Constructor<?> constructor) {
        try {
            return (Component<?>) constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw new InputException("cannot make a " + constructor.getName() + ": " + e.getCause(), e);
        }
    }

    /** A module need not export what it provides, and then only a service loader can make one. */
    private static Component<?> provided(Class<?> kind) {
        for (Component<?> component : providers()) {
            if (component.getClass() == kind) {
                return component;
            }
        }
        throw new IllegalStateException(kind.getName() + " is no longer provided");
    }

    @SuppressWarnings("rawtypes") // A service is named by its raw class.
    private static Iterable<Component> providers() {
        return ServiceLoader.load(Component.class, Component.class.getClassLoader());
    }
}
