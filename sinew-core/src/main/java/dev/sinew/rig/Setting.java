package dev.sinew.rig;

import dev.sinew.InputException;
import dev.sinew.rig.definition.PlainData;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One field of a component: its name in rig files, a line of help, and its value. {@link Settings} makes them. */
public abstract class Setting {
    final Component<?> owner;
    private final String name;
    private final String path;
    private final String help;

    Setting(Component<?> owner, String parentPath, String name, String help) {
        this.owner = owner;
        this.name = name;
        this.path = parentPath.isEmpty() ? name : parentPath + "." + name;
        this.help = help;
    }

    public final String name() {
        return name;
    }

    /** An error that names the component and this setting. */
    public final InputException error(String cause) {
        return new InputException(owner.place + (path.isEmpty() ? "" : "." + path) + ": " + cause);
    }

    /** The names from the component down to here, joined by dots. */
    final String path() {
        return path;
    }

    final Map<String, Object> describedSchema(Scope scope) {
        Map<String, Object> schema = PlainData.object("description", help);
        schema.putAll(schema(scope));
        return schema;
    }

    abstract void read(Value value, Scope scope);

    /** The plain data, or null if the setting has its default. */
    abstract @Nullable Object write(Scope scope);

    abstract Map<String, Object> schema(Scope scope);
}
