package dev.sinew.rig;

import dev.sinew.Internal;

/** Hears the calls on a rig's components that start a fade or a blend, once they have taken effect. */
@Internal
public interface CallListener {
    void fadeWeight(Component<?> component, float weight, float seconds);

    void grab(Component<?> component, float seconds);

    void shape(Component<?> hand, Enum<?> shape, float seconds);
}
