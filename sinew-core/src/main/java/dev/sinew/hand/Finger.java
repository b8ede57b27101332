package dev.sinew.hand;

import java.util.List;
import java.util.Locale;

/** The five fingers, from the thumb across. */
public enum Finger {
    THUMB(0),
    INDEX(1),
    MIDDLE(2),
    RING(3),
    PINKY(4);

    static final List<Finger> ALL = List.of(values());

    /** Its place in tables by finger. */
    final int place;

    Finger(int place) {
        this.place = place;
    }

    /** Its name in rig files. */
    String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
