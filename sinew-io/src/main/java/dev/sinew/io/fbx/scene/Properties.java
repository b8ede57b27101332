package dev.sinew.io.fbx.scene;

import dev.sinew.InputException;
import dev.sinew.io.fbx.container.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** The named values of an object, over the defaults that the file's template gives objects of its kind. */
public final class Properties {
    /** A property has a name, two types and flags before its value. */
    public static final int FIRST_VALUE = 4;

    static final Properties NONE = new Properties(Node.ABSENT, null);

    private final List<Node> records;
    private final @Nullable Properties defaults;

    /** Only where there are too many to search. */
    private final @Nullable Map<String, Node> byName;

    Properties(Node owner, @Nullable Properties defaults) {
        this.defaults = defaults;
        records = owner.child("Properties70").children();
        byName = records.size() > 12 ? index(records) : null;
    }

    /** Those that a record states itself. */
    public static Properties of(Node owner) {
        return new Properties(owner, null);
    }

    private static Map<String, Node> index(List<Node> records) {
        Map<String, Node> byName = new HashMap<>(2 * records.size());
        records.forEach(property -> byName.put(property.text(0), property));
        return byName;
    }

    /** Whether the object states it itself. */
    public boolean has(String name) {
        return own(name).exists();
    }

    public double number(String name, double otherwise) {
        return finite(name, find(name).number(FIRST_VALUE, otherwise));
    }

    public long integer(String name, long otherwise) {
        return find(name).integer(FIRST_VALUE, otherwise);
    }

    public String text(String name) {
        return find(name).text(FIRST_VALUE);
    }

    /** Each component is {@code otherwise} if the property is not there. */
    public Vector3f vector(String name, float otherwise) {
        Node property = find(name);
        if (property.values().size() > FIRST_VALUE + 3 && name.startsWith("Lcl")) {
            throw new InputException(
                    name + " has more than three numbers. If they have decimal commas, write them with points.");
        }
        return new Vector3f(
                (float) finite(name, property.number(FIRST_VALUE, otherwise)),
                (float) finite(name, property.number(FIRST_VALUE + 1, otherwise)),
                (float) finite(name, property.number(FIRST_VALUE + 2, otherwise)));
    }

    private static double finite(String name, double value) {
        if (!Float.isFinite((float) value)) {
            throw new InputException(name + " has the value " + (float) value + ", which is not finite");
        }
        return value;
    }

    private Node find(String name) {
        Node own = own(name);
        return own.exists() || defaults == null ? own : defaults.find(name);
    }

    /** Of several with one name, the last. */
    private Node own(String name) {
        if (byName != null) {
            return byName.getOrDefault(name, Node.ABSENT);
        }
        for (int i = records.size() - 1; i >= 0; i--) {
            List<Object> values = records.get(i).values();
            if (!values.isEmpty() && name.equals(values.get(0))) {
                return records.get(i);
            }
        }
        return Node.ABSENT;
    }
}
