package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real captures onto real characters. With -Dsinew.allPairs=true it runs every pair, and prints the manual's table. */
class RetargetPairsTest {
    private static final boolean ALL = Boolean.getBoolean("sinew.allPairs");
    private static final List<String> CHARACTERS = List.of(
            "quaternius_male_ue.glb", "godette_vrm0.vrm", "kenney_human.glb", "CesiumMan.glb", "kaykit_knight.glb");

    private record Pair(Likeness likeness, boolean level) {}

    private static List<Model> characters() {
        return CHARACTERS.stream()
                .map(name -> Models.read(RealData.file("characters/" + name)))
                .toList();
    }

    private static boolean isLevel(Model source) {
        return !source.name().matches(".*(uneven|climb).*");
    }

    private static Likeness likeness(Model source, Model character) {
        Likeness avoiding = likeness(source, character, true);
        // Directions are to match where nothing collides.
        double limbs = likeness(source, character, false).limbDegrees();
        return new Likeness(limbs, avoiding.sourceSliding(), avoiding.sliding(), avoiding.lowestAnkle());
    }

    private static Likeness likeness(Model source, Model character, boolean avoid) {
        Clip moved = ModelRetargeter.onto(character)
                .options(retargeter -> retargeter.avoid(avoid))
                .retarget(source)
                .get(0)
                .clip();
        return Likeness.of(
                Humanoid.detect(source.skeleton()),
                source.clips().get(0),
                Humanoid.detect(character.skeleton()),
                moved);
    }

    private static List<Path> humanoidMotions() {
        return RealData.motions().stream()
                .filter(file -> !file.endsWith("pybvh_rotation_first_root.bvh"))
                .toList();
    }

    /** Unless all are asked for, each capture goes onto two characters, which take turns. */
    @TestFactory
    @Slow
    Stream<DynamicTest> capturesKeepTheirLimbsAndTheirFooting() {
        List<Model> characters = characters();
        List<Path> motions = humanoidMotions();
        return IntStream.range(0, motions.size())
                .mapToObj(i -> dynamicTest(motions.get(i).getFileName().toString(), () -> {
                    Model source = Models.read(motions.get(i));
                    for (int turn = 0; turn < (ALL ? characters.size() : 2); turn++) {
                        Model character = characters.get((i + turn) % characters.size());
                        Likeness likeness = likeness(source, character);
                        assertThat(likeness.limbDegrees()).as(character.name()).isLessThan(10);
                        assertThat(likeness.slidingRatio()).as(character.name()).isLessThan(1.1);
                        if (isLevel(source)) {
                            assertThat(likeness.lowestAnkle())
                                    .as(character.name())
                                    .isCloseTo(0, within(0.04));
                        }
                    }
                }));
    }

    /** These files have no mesh, and rest in a frame of their motion. */
    @ParameterizedTest
    @CsvSource({
        "pab_crossarms, fbx/characters/pab_arnaud.fbx",
        "pab_crackhead, fbx/characters/pab_arnaud.fbx",
        "pab_crossarms, characters/godette_vrm0.vrm",
        "pab_crackhead, characters/godette_vrm0.vrm"
    })
    void fbxTakesKeepTheirLimbsAndTheirFooting(String take, String character) {
        Likeness likeness = likeness(
                Models.read(RealData.file("fbx/characters/" + take + ".fbx")), Models.read(RealData.file(character)));
        System.out.printf("%s onto %s: %s%n", take, character, likeness);
        assertThat(likeness.limbDegrees()).isLessThan(10);
        assertThat(likeness.slidingRatio()).isLessThan(1.1);
        assertThat(likeness.lowestAnkle()).isCloseTo(0, within(0.04));
    }

    @Test
    void capturesWithJitteringFeetDoNotSlideOnHugeOnes() {
        Model dance = Models.read(RealData.file("bvh/cmu_05_20_dance_daz.bvh"));
        Model knight = Models.read(RealData.file("characters/kaykit_knight.glb"));
        assertThat(likeness(dance, knight).slidingRatio()).isLessThan(1.1);
    }

    @Test
    @Slow
    void threeJsIsFurtherFromTheSource(@TempDir Path folder) {
        List<Model> characters = characters();
        List<Humanoid> bodies = characters.stream()
                .map(model -> Humanoid.detect(model.skeleton()))
                .toList();
        Map<String, List<Pair>> rows = new TreeMap<>();
        for (Path file : ALL ? humanoidMotions() : List.of(RealData.file("bvh/cmu_02_03_jog.bvh"))) {
            Model source = Models.read(file);
            Humanoid actor = Humanoid.detect(source.skeleton());
            Clip motion = source.clips().get(0);
            // three.js divides by the duration, and a single pose has none.
            for (boolean offsets : motion.duration() > 0 ? List.of(false, true) : List.<Boolean>of()) {
                List<Clip> clips =
                        ThreeJsRetargeter.retarget(actor, motion, bodies, offsets, folder.resolve("job.json"));
                for (int i = 0; i < bodies.size(); i++) {
                    rows.computeIfAbsent(offsets ? "three.js, offsets" : "three.js", name -> new ArrayList<>())
                            .add(new Pair(Likeness.of(actor, motion, bodies.get(i), clips.get(i)), isLevel(source)));
                }
            }
            characters.forEach(character -> rows.computeIfAbsent("Sinew", name -> new ArrayList<>())
                    .add(new Pair(likeness(source, character), isLevel(source))));
        }
        if (ALL) {
            rows.forEach(RetargetPairsTest::print);
        }
        for (ToDoubleFunction<Likeness> figure :
                List.<ToDoubleFunction<Likeness>>of(Likeness::limbDegrees, Likeness::sliding)) {
            assertThat(mean(rows.get("Sinew"), figure))
                    .isLessThan(mean(rows.get("three.js"), figure))
                    .isLessThan(mean(rows.get("three.js, offsets"), figure));
        }
    }

    private static double mean(List<Pair> pairs, ToDoubleFunction<Likeness> figure) {
        return pairs.stream().map(Pair::likeness).mapToDouble(figure).average().orElseThrow();
    }

    private static void print(String name, List<Pair> pairs) {
        List<Likeness> all = pairs.stream().map(Pair::likeness).toList();
        System.out.println("| " + name + " | " + cell(all.stream(), Likeness::limbDegrees, 10) + " | "
                + cell(all.stream().filter(each -> each.sourceSliding() > 0), Likeness::slidingRatio, 1.1) + " | "
                + cell(
                        pairs.stream().filter(Pair::level).map(Pair::likeness),
                        each -> 100 * Math.abs(each.lowestAnkle()),
                        4)
                + " |");
    }

    /** The median, the worst, and how many are within the bound. */
    private static String cell(Stream<Likeness> pairs, ToDoubleFunction<Likeness> figure, double bound) {
        List<Double> values = pairs.mapToDouble(figure).sorted().boxed().toList();
        long within = values.stream().filter(value -> value <= bound).count();
        int count = values.size();
        return String.format(
                Locale.ROOT, "%.2f, %.2f; %d of %d", values.get(count / 2), values.get(count - 1), within, count);
    }
}
