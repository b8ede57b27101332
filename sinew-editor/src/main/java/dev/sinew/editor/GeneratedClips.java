package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.procedural.Generator;
import dev.sinew.procedural.Stepper;
import dev.sinew.procedural.Walker;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The dancer and the walker, with the settings that the page offers as sliders. Lengths are in legs. */
final class GeneratedClips {
    /** One slider. With no usual value, it is left to the generator. */
    record Setting(
            String name,
            float minimum,
            float maximum,
            @Nullable Float usual,
            String description) {
        float in(Map<String, Float> settings) {
            return Scalars.clamp(settings.getOrDefault(name, usual == null ? minimum : usual), minimum, maximum);
        }
    }

    private static final Setting PERIOD = new Setting("period", 0.5f, 4, 2f, "Seconds for left, right and back"),
            SWAY = new Setting("sway", 0, 0.5f, 0.1f, "How far the hips swing to each side, in legs"),
            DIP = new Setting("dip", 0, 0.5f, 0.1f, "How far the hips dip at each end, in legs"),
            HANDS = new Setting("hands", 0, 1.5f, 1f, "How far a hand goes from lowest to highest, in arms"),
            SPEED = new Setting("speed", 0, 1.7f, 1f, "As a share of the easy pace"),
            TURN = new Setting("turn", -90, 90, 0f, "Degrees a second, to the left"),
            STRIDE = new Setting("stride", 0.5f, 1.3f, 1f, "Multiplies the length of a step"),
            CYCLE = new Setting("cycle", 0.4f, 2.5f, 1f, "Multiplies the time in which each foot steps once"),
            LIFT = new Setting("lift", 0.02f, 0.4f, null, "How high a foot swings, in legs");

    static final Map<String, List<Setting>> SETTINGS =
            Map.of("dance", List.of(PERIOD, SWAY, DIP, HANDS), "walk", List.of(SPEED, TURN, STRIDE, CYCLE, LIFT));

    /** How many swings a dance has. A whole number makes it loop. */
    private static final int SWINGS = 4;

    private GeneratedClips() {}

    static Clip make(Generator generator, String kind, Map<String, Float> settings) {
        return switch (kind) {
            case "dance" ->
                generator
                        .duration(SWINGS * PERIOD.in(settings))
                        .dancer(dancer -> dancer.period(PERIOD.in(settings))
                                .hips(SWAY.in(settings), DIP.in(settings))
                                .hands(HANDS.in(settings)))
                        .dance();
            case "walk" ->
                generator
                        .turnRate(Trig.radians(TURN.in(settings)))
                        .walker(walker -> generator.speed(SPEED.in(settings) * setPace(walker, settings)))
                        .walk();
            default -> throw new InputException("no generator \"" + kind + "\"");
        };
    }

    /** Returns the easy speed. */
    private static float setPace(Walker walker, Map<String, Float> settings) {
        Stepper stepper = walker.stepper();
        stepper.pace(
                STRIDE.in(settings) * stepper.easySpeed() * stepper.period(), CYCLE.in(settings) * stepper.period());
        if (settings.containsKey(LIFT.name())) {
            stepper.lift(LIFT.in(settings) * walker.legLength());
        }
        return stepper.easySpeed();
    }
}
