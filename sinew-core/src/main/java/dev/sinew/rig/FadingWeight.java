package dev.sinew.rig;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.smoothing.Fade;

/** A component's weight: its setting, and the fades that take it away from that and back. */
final class FadingWeight {
    final Fade fade = new Fade();
    private final NumberSetting setting;
    private float from;
    /** Where a fade has put the weight, or is taking it; NaN for wherever the setting has it. */
    private float to = Float.NaN;

    FadingWeight(NumberSetting setting) {
        this.setting = setting;
    }

    float now() {
        return fade.isRunning() ? Scalars.lerp(from, end(), fade.progress()) : end();
    }

    /** The weight once any fade is over. */
    float end() {
        return Float.isNaN(to) ? setting.get() : to;
    }

    void set(float weight) {
        setting.set(weight);
        fade.finish();
        to = Float.NaN;
    }

    /** Returns whether that changed anything. */
    boolean fadeTo(float weight, float seconds) {
        if (!(weight >= 0 && weight <= 1)) {
            throw setting.error(weight + " is out of range: it must be from 0 to 1");
        }
        return start(weight, seconds);
    }

    /** Fades to the setting, or to 1 if that is a plain 0. Returns whether that changed anything. */
    boolean fadeIn(float seconds) {
        return start(setting.parameter() == null && setting.get() == 0 ? 1 : Float.NaN, seconds);
    }

    private boolean start(float weight, float seconds) {
        Fade.check(seconds);
        // Asking every frame for the fade that is under way must not hold it back, but it can be hurried.
        if (Float.compare(weight, to) != 0 || fade.outlasts(seconds)) {
            from = now();
            to = weight;
            fade.start(seconds);
            setting.owner.unsettle();
            return true;
        }
        return false;
    }

    void visitState(StateVisitor visitor) {
        fade.visitState(visitor);
        from = visitor.number(from);
        to = visitor.number(to);
    }

    /** Whether restored state is such as a weight can have. */
    boolean isSound() {
        return fade.isSound() && from >= 0 && from <= 1 && !(to < 0 || to > 1);
    }
}
