package dev.sinew.io.fbx.animation;

import dev.sinew.io.fbx.container.Node;
import dev.sinew.io.fbx.scene.Clock;
import dev.sinew.io.fbx.scene.Document;
import dev.sinew.io.fbx.scene.Element;
import dev.sinew.io.fbx.scene.Properties;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;

/**
 * An animation stack that holds curves.
 *
 * @param start in ticks
 * @param frames how long it lasts
 */
public record Take(Element stack, Clock clock, long start, double frames) {
    /** A time this near a frame is on it: programs round their times in different ways. */
    private static final double ON_FRAME = 1e-3;

    /** Those with keys. If none has any, those whose curve nodes at least hold still values, as a character's may. */
    public static List<Take> all(Document document) {
        List<Element> stacks = document.all("AnimationStack");
        List<Element> keyed = stacks.stream()
                .filter(stack -> curves(stack).findAny().isPresent())
                .toList();
        Stream<Element> kept = keyed.isEmpty()
                ? stacks.stream().filter(stack -> curveNodes(stack).findAny().isPresent())
                : keyed.stream();
        return kept.map(stack -> of(stack, document)).toList();
    }

    private static Stream<Element> curveNodes(Element stack) {
        return stack.sources("AnimationLayer").stream()
                .distinct()
                .flatMap(layer -> layer.sources("AnimationCurveNode").stream())
                .distinct();
    }

    private static Stream<Element> curves(Element stack) {
        return curveNodes(stack)
                .flatMap(curveNode -> curveNode.incoming().stream())
                .map(Element.Link::source)
                .filter(source -> source.is("AnimationCurve")
                        && source.node().array("KeyTime").count() > 0);
    }

    /** Its span is the first that it states, or else that of its keys. */
    private static Take of(Element stack, Document document) {
        Properties properties = stack.properties();
        long start = properties.integer("LocalStart", 0), stop = properties.integer("LocalStop", 0);
        if (stop <= start && !properties.has("LocalStop")) {
            start = properties.integer("ReferenceStart", 0);
            stop = properties.integer("ReferenceStop", 0);
        }
        if (stop <= start && !properties.has("LocalStop")) {
            Node listed = document.container().root().child("Takes").children("Take").stream()
                    .filter(take -> take.text(0).equals(stack.name()))
                    .findFirst()
                    .orElse(Node.ABSENT)
                    .child("LocalTime");
            start = listed.integer(0, 0);
            stop = listed.integer(1, 0);
        }
        if (stop < start || (stop == 0 && start == 0)) {
            LongSummaryStatistics keys = curves(stack)
                    .distinct()
                    .flatMapToLong(
                            curve -> Arrays.stream(curve.node().array("KeyTime").longs()))
                    .summaryStatistics();
            start = keys.getCount() == 0 ? 0 : keys.getMin();
            stop = keys.getCount() == 0 ? 0 : keys.getMax();
        }
        return new Take(stack, document.clock(), start, snap(document.clock().frames((double) stop - (double) start)));
    }

    /** The nearest whole frame, if the difference is only rounding. */
    public static double snap(double frame) {
        return Math.abs(frame - Math.rint(frame)) < ON_FRAME ? Math.rint(frame) : frame;
    }

    public boolean hasKeys() {
        return curves(stack).findAny().isPresent();
    }

    /** Counted from the take's start. */
    double frame(long ticks) {
        return snap(clock.frames((double) ticks - (double) start));
    }

    public float seconds() {
        return (float) (frames / clock.framesPerSecond());
    }
}
