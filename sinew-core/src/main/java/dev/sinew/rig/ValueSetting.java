package dev.sinew.rig;

import dev.sinew.InputException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A setting of any {@link Form}. Changing it sets the component up anew, which allocates and may throw, unless it is
 * marked {@link #live}.
 */
public final class ValueSetting<T> extends Setting {
    /** Two are equal only if the one's default can stand for the other's. */
    private record Rule<T>(Form<T> form, @Nullable T fallback) {
        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(@Nullable Object other) {
            return other instanceof Rule<?> that
                    && form.equals(that.form)
                    && (Forms.isImmutable(form) ? Objects.equals(fallback, that.fallback) : fallback == that.fallback);
        }

        @Override
        public int hashCode() {
            return form.hashCode();
        }
    }

    private @Nullable T value;
    private boolean live;

    ValueSetting(Settings parent, String name, Form<T> form, @Nullable T fallback, String help) {
        super(parent.owner, parent.path(), name, help, new Rule<>(form, fallback));
        value = rule().fallback;
    }

    /** Says that the component reads this setting every frame, so that a change needs no new set-up. */
    public ValueSetting<T> live() {
        live = true;
        return this;
    }

    /** The value, or null if there is neither one nor a default. */
    public @Nullable T orNull() {
        return value;
    }

    /** The value of a setting that has a default. */
    public T get() {
        return Objects.requireNonNull(value, name());
    }

    /** Sets the value; null goes back to the default. If the component cannot be set up with it, nothing changes. */
    public void set(@Nullable T value) {
        T before = this.value;
        owner.unsettle();
        try {
            this.value = value == null ? rule().fallback : rule().form.accept(value);
        } catch (InputException e) {
            throw error(String.valueOf(e.getMessage()));
        }
        if (!live && !Objects.equals(before, this.value)) {
            try {
                owner.setUpAgain();
            } catch (InputException e) {
                this.value = before;
                owner.setUpAgain();
                throw e;
            }
        }
    }

    @Override
    void read(Value data, Scope scope) {
        set(rule().form.read(data, scope));
    }

    @Override
    @SuppressWarnings("unchecked") // The forms are equal.
    void copy(Setting model, Value data, Scope scope) {
        if (model instanceof ValueSetting<?> other && other.rule().equals(rule()) && Forms.isImmutable(rule().form)) {
            value = (T) other.value;
        } else {
            super.copy(model, data, scope);
        }
    }

    @Override
    @Nullable
    Object write(Scope scope) {
        return value == null || value.equals(rule().fallback)
                ? null
                : rule().form.write(value, scope);
    }

    @Override
    Map<String, Object> schema(Scope scope) {
        Map<String, Object> schema = new LinkedHashMap<>(rule().form.schema());
        T fallback = rule().fallback;
        if (fallback != null) {
            schema.put("default", rule().form.write(fallback, scope));
        }
        return schema;
    }

    @SuppressWarnings("unchecked")
    private Rule<T> rule() {
        return (Rule<T>) Objects.requireNonNull(description.rule());
    }
}
