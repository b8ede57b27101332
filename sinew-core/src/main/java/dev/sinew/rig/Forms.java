package dev.sinew.rig;

import static dev.sinew.rig.definition.PlainData.object;
import static dev.sinew.rig.definition.PlainData.reference;

import dev.sinew.InputException;
import dev.sinew.internal.Spelling;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.rig.definition.PlainData;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The common {@link Form}s. */
public final class Forms {
    private static final Pattern WORD_BREAK = Pattern.compile("_(.)");

    // Shared, since every component of every character states several.
    private static final Form<Boolean> FLAG = of(Value::flag, flag -> flag, object("type", "boolean"), flag -> flag);
    private static final Form<String> TEXT = of(Value::text, text -> text, object("type", "string"), text -> text);
    private static final Form<Vector3fc> VECTOR = of(Value::vector, PlainData::list, reference("vector"), vector -> {
        if (!vector.isFinite()) {
            throw new InputException("the vector is not finite");
        }
        return new Vector3f(vector);
    });
    private static final Form<Vector3fc> DIRECTION = of(Value::vector, PlainData::list, reference("vector"), vector -> {
        Vector3f unit = new Vector3f(vector);
        if (!(Math.abs(unit.lengthSquared() - 1) < 1e-6f) && !Vectors.normalize(unit)) {
            throw new InputException("a direction must be finite and not zero");
        }
        return unit;
    });
    private static final Form<Quaternionfc> ROTATION =
            of(Value::rotation, PlainData::list, reference("rotation"), rotation -> {
                float squared = rotation.lengthSquared();
                if (!(squared > 1e-12f && Float.isFinite(squared))) {
                    throw new InputException("a rotation must be finite and not zero");
                }
                Quaternionf copy = new Quaternionf(rotation);
                return Math.abs(squared - 1) < 1e-6f ? copy : Rotations.normalize(copy);
            });
    private static final Form<Bone> BONE = of(Bone::read, Bone::write, reference("bone"), bone -> bone);

    private static final List<Form<?>> IMMUTABLE = List.of(FLAG, TEXT, VECTOR, DIRECTION, ROTATION, BONE);

    private Forms() {}

    public static Form<Boolean> flag() {
        return FLAG;
    }

    public static Form<String> text() {
        return TEXT;
    }

    /** A whole number from {@code min} to {@code max}. */
    public static Form<Integer> integer(int min, int max) {
        return new WholeNumber(min, max);
    }

    /** An enum constant, written in camel case: {@code LEAST_SQUARES} is "leastSquares". */
    public static <E extends Enum<E>> Form<E> choice(Class<E> type) {
        return new Choice<>(type);
    }

    /** [x, y, z]. */
    public static Form<Vector3fc> vector() {
        return VECTOR;
    }

    /** [x, y, z], not zero; kept at unit length. */
    public static Form<Vector3fc> direction() {
        return DIRECTION;
    }

    /** A quaternion [x, y, z, w]; kept at unit length. */
    public static Form<Quaternionfc> rotation() {
        return ROTATION;
    }

    public static Form<Bone> bone() {
        return BONE;
    }

    /** A list of values of one form. */
    public static <T> Form<List<T>> list(Form<T> item) {
        return new Described<>(
                (value, scope) -> value.items().stream()
                        .map(each -> item.read(each, scope))
                        .toList(),
                (list, scope) ->
                        list.stream().map(each -> item.write(each, scope)).toList(),
                object("type", "array", "items", item.schema()),
                list -> list.stream().map(item::accept).toList());
    }

    /** A form from its four parts, for values that name no target or parameter. */
    public static <T> Form<T> of(
            Function<Value, T> read, Function<T, Object> write, Map<String, Object> schema, UnaryOperator<T> accept) {
        return new Described<>(
                (value, scope) -> read.apply(value), (value, scope) -> write.apply(value), schema, accept);
    }

    /** Whether the form's values cannot be changed, and name no target or parameter, so that components can share them. */
    static boolean isImmutable(Form<?> form) {
        return form instanceof WholeNumber || form instanceof Choice || IMMUTABLE.contains(form);
    }

    private static String camelCase(Enum<?> constant) {
        return WORD_BREAK
                .matcher(constant.name().toLowerCase(Locale.ROOT))
                .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
    }

    private record WholeNumber(int min, int max) implements Form<Integer> {
        @Override
        public Integer read(Value value, Scope scope) {
            return value.integer();
        }

        @Override
        public Object write(Integer number, Scope scope) {
            return number;
        }

        @Override
        public Map<String, Object> schema() {
            return object("type", "integer", "minimum", min, "maximum", max);
        }

        @Override
        public Integer accept(Integer number) {
            if (number < min || number > max) {
                throw new InputException(number + " is out of range: it must be from " + min + " to " + max);
            }
            return number;
        }
    }

    private record Choice<E extends Enum<E>>(Class<E> type) implements Form<E> {
        @Override
        public E read(Value value, Scope scope) {
            List<String> names = names();
            int index = names.indexOf(value.keyword(names));
            if (index < 0) {
                throw value.error(
                        "unknown choice \"" + value.text() + "\"." + Spelling.suggestion(value.text(), names));
            }
            return type.getEnumConstants()[index];
        }

        @Override
        public Object write(E choice, Scope scope) {
            return camelCase(choice);
        }

        @Override
        public Map<String, Object> schema() {
            return object("enum", names());
        }

        private List<String> names() {
            return Arrays.stream(type.getEnumConstants()).map(Forms::camelCase).toList();
        }
    }

    private record Described<T>(
            BiFunction<Value, Scope, T> reader,
            BiFunction<T, Scope, Object> writer,
            Map<String, Object> schema,
            UnaryOperator<T> acceptor)
            implements Form<T> {
        @Override
        public T read(Value value, Scope scope) {
            return reader.apply(value, scope);
        }

        @Override
        public Object write(T value, Scope scope) {
            return writer.apply(value, scope);
        }

        @Override
        public T accept(T value) {
            return acceptor.apply(value);
        }
    }
}
