package dev.sinew.rig;

import dev.sinew.InputException;
import dev.sinew.rig.definition.PlainData;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One field of a component: its name in rig files, a line of help, and its value. {@link Settings} makes them. */
public abstract class Setting {
    final Component<?> owner;
    final Description description;

    Setting(Component<?> owner, String parentPath, String name, String help, @Nullable Object rule) {
        this.owner = owner;
        description = Description.of(owner, parentPath, name, help, rule);
    }

    public final String name() {
        return description.name();
    }

    /** An error that names the component and this setting. */
    public final InputException error(String cause) {
        return new InputException(owner.place + (path().isEmpty() ? "" : "." + path()) + ": " + cause);
    }

    /** The names from the component down to here, joined by dots. */
    final String path() {
        return description.path();
    }

    final Map<String, Object> describedSchema(Scope scope) {
        Map<String, Object> schema = PlainData.object("description", description.help());
        schema.putAll(schema(scope));
        return schema;
    }

    abstract void read(Value value, Scope scope);

    /**
     * Takes the value of {@code model}, the same setting of another component, which was read from {@code data}. A value
     * that cannot be shared, such as a target, is read again.
     */
    void copy(Setting model, Value data, Scope scope) {
        if (data.isPresent()) {
            read(data, scope);
        }
    }

    /** The plain data, or null if the setting has its default. */
    abstract @Nullable Object write(Scope scope);

    abstract Map<String, Object> schema(Scope scope);
}
