package dev.sinew.rig;

import static dev.sinew.rig.definition.PlainData.number;

import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.rig.definition.PlainData;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A real number within a range, which may follow a {@link Parameter}. An angle is radians here and degrees in files. */
public final class NumberSetting extends Setting {
    /** In the file's units. A fallback of NaN means that the component works the value out. */
    private record Range(float fallback, float min, float max, boolean angle) {}

    private float value;
    private boolean given;
    private @Nullable Parameter parameter;

    NumberSetting(Settings parent, String name, float fallback, float min, float max, boolean angle, String help) {
        super(parent.owner, parent.path(), name, help, new Range(fallback, min, max, angle));
        value = fromFile(fallback);
    }

    /** The value now. NaN only if the default is {@link Settings#AUTOMATIC} and nothing was set. */
    public float get() {
        return parameter == null
                ? value
                : fromFile(Scalars.clamp(parameter.valueAt(owner.time()), range().min, range().max));
    }

    /** The value now, or {@code automatic} if nothing was set. */
    public float orElse(float automatic) {
        return given ? get() : automatic;
    }

    /** Whether a value or a parameter was set. */
    public boolean isGiven() {
        return given;
    }

    /** Sets a value, in place of any parameter. */
    public void set(float value) {
        check(value);
        this.value = Scalars.clamp(value, fromFile(range().min), fromFile(range().max));
        given = true;
        parameter = null;
        owner.unsettle();
    }

    void check(float value) {
        // The slack lets an angle that was converted some other way touch the end of its range.
        float slack = range().angle ? 1e-6f : 0;
        if (!(value >= fromFile(range().min) - slack
                && value <= fromFile(range().max) + slack
                && Float.isFinite(value))) {
            throw error(outOfRange(range().angle ? Trig.degrees(value) : value));
        }
    }

    /** Takes the value from a parameter from now on. The parameter is in the rig file's units. */
    public void follow(Parameter parameter) {
        this.parameter = parameter;
        owner.followsParameters = true;
        owner.unsettle();
        given = true;
    }

    /** Goes back to the default. */
    public void clear() {
        value = fromFile(range().fallback);
        given = false;
        owner.unsettle();
        parameter = null;
    }

    @Nullable
    Parameter parameter() {
        return parameter;
    }

    /** What puts the setting back as it is now. */
    Runnable keep() {
        float oldValue = value;
        boolean wasGiven = given;
        Parameter oldParameter = parameter;
        return () -> {
            value = oldValue;
            given = wasGiven;
            owner.unsettle();
            parameter = oldParameter;
        };
    }

    @Override
    void read(Value data, Scope scope) {
        if (data.isText()) {
            follow(scope.parameter(data));
        } else if (!data.isNumber()) {
            throw data.expected("a number or a parameter's name");
        } else if (data.number() < range().min || data.number() > range().max) {
            throw data.error(outOfRange(data.number()));
        } else {
            set(fromFile(data.number()));
        }
    }

    @Override
    void copy(Setting model, Value data, Scope scope) {
        if (model instanceof NumberSetting number && number.parameter == null) {
            value = number.value;
            given = number.given;
        } else {
            super.copy(model, data, scope);
        }
    }

    @Override
    @Nullable
    Object write(Scope scope) {
        return given ? plain(scope) : null;
    }

    /** The parameter's name or the value, given or not, as a file has it. */
    Object plain(Scope scope) {
        return parameter != null ? scope.nameOf(parameter, name()) : number(toFile(value));
    }

    Object plainDefault() {
        return number(range().fallback);
    }

    float toFile(float number) {
        return range().angle ? PlainData.shortestDegrees(number) : number;
    }

    @Override
    Map<String, Object> schema(Scope scope) {
        return PlainData.object(
                "type", List.of("number", "string"),
                "minimum", Float.isFinite(range().min) ? number(range().min) : null,
                "maximum", Float.isFinite(range().max) ? number(range().max) : null,
                "default", Float.isNaN(range().fallback) ? null : number(range().fallback));
    }

    private Range range() {
        return (Range) Objects.requireNonNull(description.rule());
    }

    private float fromFile(float number) {
        return range().angle ? Trig.radians(number) : number;
    }

    private String outOfRange(float number) {
        String allowed = !Float.isFinite(range().min)
                ? "finite"
                : Float.isFinite(range().max)
                        ? "from " + number(range().min) + " to " + number(range().max)
                        : number(range().min) + " or more";
        return number(number) + " is out of range: it must be " + allowed + (range().angle ? ", in degrees" : "");
    }
}
