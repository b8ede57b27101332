package dev.sinew.io.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A quick, seeded share of what {@link Fuzzers} do: every seed is read, and no mutant gets any error but ours. */
class MutatedSeedsTest {
    private static final int MUTANTS = 600;

    @TempDir
    Path folder;

    @Test
    void messagesAndSnapshots() {
        check(new MessageSubject(), MUTANTS / 4);
    }

    @Test
    void gltf() {
        check(new GltfSubject(folder), MUTANTS);
    }

    @Test
    void fbx() {
        check(new FbxSubject(), MUTANTS);
    }

    @Test
    void rigFiles() {
        check(new RigSubject(), MUTANTS);
    }

    @Test
    void bvh() {
        check(new BvhSubject(), MUTANTS);
    }

    @Test
    void recordings() {
        check(new RecordingSubject(folder), MUTANTS);
    }

    private static void check(Subject subject, int mutants) {
        List<byte[]> seeds = subject.seeds();
        seeds.forEach(subject::use);
        Random random = new Random(1);
        int accepted = 0;
        for (int i = 0; i < mutants; i++) {
            byte[] mutant = mutate(seeds.get(i % seeds.size()), random);
            try {
                accepted += subject.accepts(mutant) ? 1 : 0;
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError(
                        "mutant " + i + ": " + Base64.getEncoder().encodeToString(mutant), e);
            }
        }
        assertThat(accepted).as("mutants that were accepted").isStrictlyBetween(0, mutants);
    }

    private static byte[] mutate(byte[] seed, Random random) {
        byte[] mutant = seed.clone();
        if (JsonEdits.isScript(seed)) {
            random.nextBytes(mutant);
            System.arraycopy(seed, 0, mutant, 0, 2);
            return mutant;
        }
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            int at = random.nextInt(seed.length), from = random.nextInt(seed.length);
            switch (random.nextInt(3)) {
                case 0 -> mutant[at] = (byte) random.nextInt();
                case 1 -> mutant[at] = (byte) (mutant[at] ^ (1 << random.nextInt(8)));
                default -> System.arraycopy(seed, from, mutant, at, Math.min(4, seed.length - Math.max(at, from)));
            }
        }
        return random.nextInt(10) == 0 ? Arrays.copyOf(mutant, random.nextInt(seed.length)) : mutant;
    }
}
