package dev.sinew.rig;

import dev.sinew.Internal;
import dev.sinew.rig.definition.PlainData;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Any number of settings of one kind, such as targets. An item's path is the list's, a dot and its index. Changing the
 * number of items sets the component up anew.
 *
 * @param <T> what the component holds for an item
 */
@Internal
public final class ListSetting<T> extends Setting {
    /** The most items. */
    public static final int LONGEST = 1_000;

    private record Item<T>(T value, Settings holder, Setting setting) {
        Stream<TargetSetting> targets() {
            return holder.leaves().values().stream()
                    .filter(TargetSetting.class::isInstance)
                    .map(TargetSetting.class::cast);
        }
    }

    private final String parentPath;
    private final int least;
    private final BiFunction<Settings, String, T> statement;
    private List<Item<T>> items = List.of();

    ListSetting(Settings parent, String name, int least, BiFunction<Settings, String, T> statement, String help) {
        super(parent.owner, parent.path(), name, help, null);
        parentPath = parent.path();
        this.least = least;
        this.statement = statement;
    }

    public int size() {
        return items.size();
    }

    public T get(int index) {
        return items.get(index).value();
    }

    /** Drops the last items or adds ones with their defaults, and returns what undoes that. */
    public Runnable resize(int count) {
        if (count > LONGEST || (count > 0 && count < least)) {
            throw error("the list has " + count + "; give from " + least + " to " + LONGEST);
        }
        List<Item<T>> before = items, next = new ArrayList<>(items.subList(0, Math.min(count, size())));
        while (next.size() < count) {
            next.add(newItem(next.size()));
        }
        replace(next);
        return () -> replace(before);
    }

    /** It is not among the component's targets until {@link #replace} puts it there. */
    private Item<T> newItem(int index) {
        Settings holder = new Settings(owner, parentPath, name(), "");
        List<TargetSetting> before = owner.targets;
        String key = Integer.toString(index);
        Item<T> item = new Item<>(statement.apply(holder, key), holder, Objects.requireNonNull(holder.member(key)));
        owner.targets = before;
        return item;
    }

    private void replace(List<Item<T>> next) {
        if (!next.equals(items)) {
            List<TargetSetting> others = new ArrayList<>(owner.targets);
            others.removeAll(items.stream().flatMap(Item::targets).toList());
            items = next;
            owner.targets =
                    List.copyOf(Stream.concat(others.stream(), items.stream().flatMap(Item::targets))
                            .toList());
            owner.setUpAgain();
        }
    }

    /** The settings of its items, by path. */
    public SortedMap<String, Setting> leaves() {
        SortedMap<String, Setting> leaves = new TreeMap<>();
        items.forEach(item -> leaves.putAll(item.holder().leaves()));
        return leaves;
    }

    @Override
    void read(Value value, Scope scope) {
        List<Value> given = value.items();
        resize(given.size());
        for (int i = 0; i < given.size(); i++) {
            items.get(i).setting().read(given.get(i), scope);
        }
    }

    @Override
    @Nullable
    Object write(Scope scope) {
        return items.isEmpty()
                ? null
                : items.stream()
                        .map(item -> Objects.requireNonNullElse(item.setting().write(scope), Map.of()))
                        .toList();
    }

    @Override
    Map<String, Object> schema(Scope scope) {
        return PlainData.object("type", "array", "items", newItem(0).setting().schema(scope));
    }
}
