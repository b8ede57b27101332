package dev.sinew.clip;

import dev.sinew.InputException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;

/** The timed events of a {@link Player}. */
final class ClipEvents {
    /** A step that covers more laps than this fires the events of so many. */
    private static final int MAX_LAPS = 16;

    private record Event(Clip clip, float time, Runnable action) {}

    /** In order of time. It is replaced and never changed, so an action may add or remove events. */
    private Event[] events = new Event[0];

    void add(Clip clip, float time, Runnable action) {
        if (!(time >= 0 && time <= clip.duration())) {
            throw new InputException("the event is at " + time + " s; in clip \"" + clip.name()
                    + "\" it must be from 0 to " + clip.duration());
        }
        events = Stream.concat(Arrays.stream(events), Stream.of(new Event(clip, time, action)))
                .sorted(Comparator.comparingDouble(Event::time))
                .toArray(Event[]::new);
    }

    boolean remove(Runnable action) {
        int count = events.length;
        events = Arrays.stream(events)
                .filter(event -> !event.action.equals(action))
                .toArray(Event[]::new);
        return events.length < count;
    }

    /** Fires, in order, what lies from {@code from} up to but short of where the head has come, by a signed {@code way}. */
    void fire(Playhead head, double from, double way) {
        Clip clip = head.clip;
        Event[] listed = events;
        double to = head.time, duration = clip.duration();
        int sign = way < 0 ? -1 : 1;
        int laps = head.looping && duration > 0
                ? (int) Math.min(MAX_LAPS, Math.rint(sign * (from + way - to) / duration))
                : 0;
        boolean finished = !head.looping && to != from && to == (way < 0 ? 0 : duration);
        for (int lap = 0; lap <= laps; lap++) {
            for (int i = 0; i < listed.length; i++) {
                Event event = listed[way < 0 ? listed.length - 1 - i : i];
                boolean started = lap > 0 || sign * (event.time - from) >= 0;
                boolean passed = lap < laps || finished || sign * (event.time - to) < 0;
                if (event.clip == clip && started && passed) {
                    event.action.run();
                }
            }
        }
    }
}
