package dev.sinew.rig;

import dev.sinew.InputException;
import dev.sinew.rig.internal.PlainData;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The kinds of component that rig files can name: Sinew's own, and any that a program provides as a service. */
final class ComponentKinds {
    private static final Map<String, Supplier<Component<?>>> BY_TYPE = load();

    private ComponentKinds() {}

    /** By their names in rig files, sorted. */
    static Map<String, Supplier<Component<?>>> all() {
        return BY_TYPE;
    }

    /** A component with the type and settings that {@code value} gives, not yet in a rig. */
    static Component<?> read(Value value, Scope scope) {
        String type = value.get("type").keyword(BY_TYPE.keySet());
        Component<?> component = value.get("type")
                .here(() -> Rig.lookUp("component type", type, BY_TYPE))
                .get();
        component.place = value.path();
        component.settings.read(value, scope);
        return component;
    }

    static Map<String, Object> write(Component<?> component, Scope scope) {
        Map<String, Object> data = PlainData.object("type", component.type());
        Map<String, Object> settings = component.settings.write(scope);
        if (settings != null) {
            data.putAll(settings);
        }
        return data;
    }

    /** Refuses a component that could not be made again from its definition. */
    static void requireListed(Component<?> component) {
        if (!BY_TYPE.containsKey(component.type())) {
            throw new InputException("the component " + component + " cannot be saved or copied, as its kind is not"
                    + " listed. Give " + component.getClass().getName() + " a public constructor of no arguments, and"
                    + " name it in META-INF/services/" + Component.class.getName() + " or in a module's \"provides\".");
        }
    }

    private static Map<String, Supplier<Component<?>>> load() {
        Map<String, Supplier<Component<?>>> kinds = new TreeMap<>();
        ServiceLoader.load(Component.class, Component.class.getClassLoader()).stream()
                .forEach(provider -> kinds.put(provider.get().type(), provider::get));
        return kinds;
    }
}
