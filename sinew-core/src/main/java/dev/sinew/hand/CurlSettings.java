package dev.sinew.hand;

import dev.sinew.math.StateVisitor;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Settings;

/** The settings that override a shape: a curl for each finger, then the spread. */
final class CurlSettings {
    private final NumberSetting[] all = new NumberSetting[Finger.ALL.size() + 1];

    CurlSettings(Settings settings) {
        for (Finger finger : Finger.ALL) {
            all[finger.place] = settings.number(
                    finger.key(), Settings.AUTOMATIC, 0, 1, "From straight (0) to curled (1); by default the shape's");
        }
        all[all.length - 1] = settings.number("spread", 0, -1, 1, "From pressed together (-1) to fanned apart (1)");
    }

    NumberSetting curl(Finger finger) {
        return all[finger.place];
    }

    NumberSetting spread() {
        return all[all.length - 1];
    }

    boolean anyGiven() {
        for (NumberSetting slider : all) {
            if (slider.isGiven()) {
                return true;
            }
        }
        return false;
    }

    /** Not finite if any of them is not. */
    float sum() {
        float sum = 0;
        for (NumberSetting slider : all) {
            sum += slider.orElse(0);
        }
        return sum;
    }

    void clear() {
        for (NumberSetting slider : all) {
            slider.clear();
        }
    }

    /** A change of shape clears the sliders, so whoever missed it must be told. Their values are the program's. */
    void visitState(StateVisitor visitor) {
        for (NumberSetting slider : all) {
            if (!visitor.flag(slider.isGiven())) {
                slider.clear();
            }
        }
    }
}
