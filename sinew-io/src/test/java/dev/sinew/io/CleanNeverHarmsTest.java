package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.clip.sampled.Span;
import dev.sinew.legs.Legs;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.motion.Cleaner;
import dev.sinew.motion.Quality;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CleanNeverHarmsTest {
    @Test
    void aKneeThatPassesThroughStraightGainsNoPopAndIsStillRepaired() {
        Clip clip = Cases.model("clean-knee-flip/in.bvh").clips().get(0);
        Cleaner cleaner = Cleaner.forSkeleton(clip.skeleton());
        List<Span> leftAlone = new ArrayList<>();
        Clip repaired = cleaner.clean(cleaner.contacts(clip), leftAlone::add);
        assertThat(largestRise(clip, repaired)).isZero();
        assertThat(leftAlone).isEmpty();
    }

    @Test
    void noPopOfAJogRises() {
        noPopRises(Takes.model("cmu_02_03_jog"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Walk", "Run"})
    void noPopOfTheFoxsHandKeyedGaitsRises(String name) {
        Clip clip = Models.read(RealData.file("characters/Fox.glb")).clip(name);
        assertThat(largestRise(clip, Cleaner.forSkeleton(clip.skeleton()).clean(clip)))
                .isLessThanOrEqualTo(1);
    }

    @Slow
    @TestFactory
    Stream<DynamicTest> noPopOfAnyCaptureRises() {
        return RealData.motions().stream()
                .map(file ->
                        DynamicTest.dynamicTest(file.getFileName().toString(), () -> noPopRises(Models.read(file))));
    }

    private static void noPopRises(Model model) {
        if (Legs.find(model.skeleton()).isEmpty()) {
            return;
        }
        Cleaner cleaner = Cleaner.forSkeleton(model.skeleton());
        for (Clip clip : List.of(model.clips().get(0), Takes.noisy(model.clips().get(0), 3))) {
            List<Span> leftAlone = new ArrayList<>();
            ClipContacts contacts = cleaner.contacts(clip);
            double rise = largestRise(clip, cleaner.clean(contacts, leftAlone::add));
            System.out.printf(
                    "%s: rise %.2f, %d of %d frames left alone%n",
                    model.name(),
                    rise,
                    leftAlone.stream().mapToInt(Span::length).sum(),
                    contacts.clip.times.count());
            assertThat(rise).isLessThanOrEqualTo(1);
        }
    }

    /** In degrees, of the worst pop that check finds in any one frame. */
    private static double largestRise(Clip source, Clip repaired) {
        Cleaner judge = Cleaner.forSkeleton(source.skeleton());
        Quality before = judge.check(source), after = judge.check(repaired);
        return IntStream.range(0, before.times().count())
                .mapToDouble(
                        frame -> after.value(Quality.Measure.POPS, frame) - before.value(Quality.Measure.POPS, frame))
                .reduce(0, Math::max);
    }
}
