package dev.sinew.rig.definition;

import dev.sinew.InputException;
import dev.sinew.internal.Spelling;
import dev.sinew.rig.Component;
import dev.sinew.rig.RigParts;
import dev.sinew.rig.Scope;
import dev.sinew.rig.Value;
import java.util.Map;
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

    /** Refuses a component that could not be made again from its definition. */
    public static void requireListed(Component<?> component) {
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
