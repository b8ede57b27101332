package dev.sinew.rig;

import dev.sinew.Internal;
import dev.sinew.internal.Spelling;
import dev.sinew.rig.definition.PlainData;
import dev.sinew.rig.definition.RigSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** States a component's settings, or a group of them: call these methods from its field initialisers. */
public final class Settings extends Setting {
    /** The default of a number that the component works out for itself; see {@link NumberSetting#orElse}. */
    public static final float AUTOMATIC = Float.NaN;

    /** The top of a range that has none. */
    public static final float UNBOUNDED = Float.POSITIVE_INFINITY;

    private Setting[] members = {};
    private boolean given;
    private boolean withdrawn;

    Settings(Component<?> owner, String parentPath, String name, String help) {
        super(owner, parentPath, name, help, null);
    }

    /** A real number, with its default and range. It has the same unit in files and in Java. */
    public NumberSetting number(String name, float fallback, float min, float max, String help) {
        return add(new NumberSetting(this, name, fallback, min, max, false, help));
    }

    /** A number that is degrees in files and in this statement, and radians when it is set or read in Java. */
    public NumberSetting angle(String name, float fallbackDegrees, float minDegrees, float maxDegrees, String help) {
        return add(new NumberSetting(this, name, fallbackDegrees, minDegrees, maxDegrees, true, help));
    }

    /** Two numbers, [x, y], with one default and range. {@link Component#follow} knows them as "name.x" and "name.y". */
    public PairSetting pair(String name, float fallback, float min, float max, String help) {
        Settings place = new Settings(owner, path(), name, help);
        NumberSetting x = place.number("x", fallback, min, max, help), y = place.number("y", fallback, min, max, help);
        return add(new PairSetting(this, name, x, y, false, help));
    }

    /** Two {@linkplain #angle angles} that rise, [min, max], within ±{@code boundDegrees}: "name.min" and "name.max". */
    public PairSetting angleRange(String name, float minDegrees, float maxDegrees, float boundDegrees, String help) {
        Settings place = new Settings(owner, path(), name, help);
        NumberSetting min = place.angle("min", minDegrees, -boundDegrees, boundDegrees, help);
        NumberSetting max = place.angle("max", maxDegrees, -boundDegrees, boundDegrees, help);
        return add(new PairSetting(this, name, min, max, true, help));
    }

    /** A value of any form; with a null default it may be left unset. */
    public <T> ValueSetting<T> value(String name, Form<T> form, @Nullable T fallback, String help) {
        return add(new ValueSetting<>(this, name, form, fallback, help));
    }

    /** A bone, which {@link Component#joint} resolves. */
    public ValueSetting<Bone> bone(String name, String help) {
        return value(name, Forms.bone(), null, help);
    }

    /**
     * A target. The rig runs the component after those that move it. If an {@link #AUTOMATIC} number "rotationWeight"
     * stands beside it, the component is taken to weigh the goal's rotation by {@link Goal#rotationShare} until that is
     * set.
     */
    public TargetSetting target(String name, String help) {
        TargetSetting target = add(new TargetSetting(this, name, help));
        owner.targets = List.copyOf(
                Stream.concat(owner.targets.stream(), Stream.of(target)).toList());
        return target;
    }

    /** An object of further settings. */
    public Settings group(String name, String help) {
        return add(new Settings(owner, path(), name, help));
    }

    /**
     * A list that is empty or has at least {@code least} items.
     *
     * @param item states one setting or group, by the name and on the settings that it is given
     */
    @Internal
    public <T> ListSetting<T> list(String name, int least, BiFunction<Settings, String, T> item, String help) {
        return add(new ListSetting<>(this, name, least, item, help));
    }

    /** Whether this group stood in the rig file, even if empty, or has been {@linkplain #give given} since. */
    public boolean isGiven() {
        return given;
    }

    /** Puts in or takes out a group whose mere presence means something. One that is taken out is not written. */
    public void give(boolean given) {
        this.given = given;
        withdrawn = !given;
    }

    private <S extends Setting> S add(S setting) {
        if (member(setting.name()) != null) {
            throw new IllegalStateException("the setting " + setting.path() + " is stated twice");
        }
        members = Arrays.copyOf(members, members.length + 1);
        members[members.length - 1] = setting;
        return setting;
    }

    @Nullable
    Setting member(String name) {
        for (Setting member : members) {
            if (member.name().equals(name)) {
                return member;
            }
        }
        return null;
    }

    boolean followsRotationShare() {
        return member("rotationWeight") instanceof NumberSetting weight && Float.isNaN(weight.get());
    }

    /** The numbers, values, targets and lists here and in the groups below, by path. */
    SortedMap<String, Setting> leaves() {
        SortedMap<String, Setting> leaves = new TreeMap<>();
        for (Setting member : members) {
            if (member instanceof Settings group) {
                leaves.putAll(group.leaves());
            } else if (member instanceof ListSetting<?> list) {
                leaves.put(list.path(), list);
                leaves.putAll(list.leaves());
            } else if (member instanceof PairSetting pair) {
                leaves.put(pair.first.path(), pair.first);
                leaves.put(pair.second.path(), pair.second);
            } else {
                leaves.put(member.path(), member);
            }
        }
        return leaves;
    }

    /** The numbers here and in the groups below. */
    List<NumberSetting> numbers() {
        List<NumberSetting> numbers = new ArrayList<>();
        for (Setting member : members) {
            if (member instanceof NumberSetting number) {
                numbers.add(number);
            } else if (member instanceof PairSetting pair) {
                numbers.addAll(List.of(pair.first, pair.second));
            } else if (member instanceof Settings group) {
                numbers.addAll(group.numbers());
            }
        }
        return numbers;
    }

    NumberSetting numberAt(String path) {
        List<String> paths = numbers().stream().map(Setting::path).toList();
        if (!paths.contains(path)) {
            throw error("no real-valued setting \"" + path + "\"." + Spelling.suggestion(path, paths));
        }
        return numbers().get(paths.indexOf(path));
    }

    @Override
    void read(Value data, Scope scope) {
        List<String> keys =
                new ArrayList<>(Arrays.stream(members).map(Setting::name).toList());
        if (path().isEmpty()) {
            keys.add("type");
        }
        data.allowOnly(keys);
        given = !path().isEmpty();
        for (Setting member : members) {
            if (data.get(member.name()).isPresent()) {
                member.read(data.get(member.name()), scope);
            }
        }
    }

    @Override
    void copy(Setting model, Value data, Scope scope) {
        if (data.isPresent()) {
            given = !path().isEmpty();
            for (Setting member : members) {
                Setting same = Objects.requireNonNull(((Settings) model).member(member.name()));
                member.copy(same, data.get(member.name()), scope);
            }
        }
    }

    @Override
    @Nullable
    Map<String, Object> write(Scope scope) {
        Map<String, Object> data = new LinkedHashMap<>();
        for (Setting member : members) {
            data.putAll(PlainData.object(member.name(), member.write(scope)));
        }
        return withdrawn || (data.isEmpty() && !given) ? null : data;
    }

    @Override
    Map<String, Object> schema(Scope scope) {
        return RigSchema.closedObject(memberSchemas(scope));
    }

    Map<String, Object> memberSchemas(Scope scope) {
        Map<String, Object> schemas = new LinkedHashMap<>();
        for (Setting member : members) {
            schemas.put(member.name(), member.describedSchema(scope));
        }
        return schemas;
    }
}
