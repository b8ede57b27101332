package dev.sinew.rig;

import static dev.sinew.rig.definition.PlainData.number;

import dev.sinew.rig.definition.PlainData;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Two real numbers that stand in a file as a list. Each may follow a {@link Parameter}. */
public final class PairSetting extends Setting {
    final NumberSetting first;
    final NumberSetting second;
    private final boolean rising;

    PairSetting(Settings parent, String name, NumberSetting first, NumberSetting second, boolean rising, String help) {
        super(parent.owner, parent.path(), name, help, null);
        this.first = first;
        this.second = second;
        this.rising = rising;
    }

    /** The first number now. */
    public float first() {
        return first.get();
    }

    /** The second number now. In a range that follows parameters, it need not be above the first. */
    public float second() {
        return second.get();
    }

    /** Sets both, in place of any parameters. If either is refused, nothing changes. */
    public void set(float first, float second) {
        this.first.check(first);
        this.second.check(second);
        requireOrder(first, second);
        this.first.set(first);
        this.second.set(second);
    }

    private void requireOrder(float low, float high) {
        if (rising && low >= high) {
            throw error("[" + number(first.toFile(low)) + ", " + number(second.toFile(high))
                    + "] is out of range: it must have the first below the second");
        }
    }

    @Override
    void read(Value data, Scope scope) {
        if (!data.isList() || data.items().size() != 2) {
            throw data.expectedList(2, "[" + first.name() + ", " + second.name() + "]");
        }
        first.read(data.items().get(0), scope);
        second.read(data.items().get(1), scope);
        if (first.parameter() == null && second.parameter() == null) {
            requireOrder(first(), second());
        }
    }

    @Override
    @Nullable
    Object write(Scope scope) {
        return first.isGiven() || second.isGiven() ? List.of(first.plain(scope), second.plain(scope)) : null;
    }

    @Override
    Map<String, Object> schema(Scope scope) {
        Map<String, Object> item = first.schema(scope);
        List<Object> fallback = List.of(first.plainDefault(), second.plainDefault());
        item.remove("default");
        return PlainData.object("type", "array", "items", item, "minItems", 2, "maxItems", 2, "default", fallback);
    }
}
