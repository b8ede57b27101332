package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.io.SimulatedTrackers.Wear;
import dev.sinew.rig.Rig;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import dev.sinew.tracking.Replay;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class TrackingAccuracyTest {
    @Test
    void simulatedDevicesAreToldApartAndBringTheJointsNearTheTruth() {
        Map<Integer, DoubleSummaryStatistics> errors = errors(Wear.USUAL, 3, 6, 11);
        assertThat(errors.get(3).getAverage()).isLessThan(10.2);
        assertThat(errors.get(6).getAverage()).isLessThan(3);
        assertThat(errors.get(11).getAverage()).isLessThan(1.5);
    }

    @Test
    @Slow
    void trackersMayBeStrappedOnAnywhereAndTheTPoseMayBeCareless() {
        Map<Integer, DoubleSummaryStatistics> errors = errors(Wear.FREE, 3, 6, 11);
        assertThat(errors.get(3).getAverage()).isLessThan(10.2);
        assertThat(errors.get(6).getAverage()).isLessThan(3);
        assertThat(errors.get(11).getAverage()).isLessThan(1.5);
    }

    /** Each file's mean error in centimetres, by the number of devices. */
    private static Map<Integer, DoubleSummaryStatistics> errors(Wear wear, int... counts) {
        Map<Integer, DoubleSummaryStatistics> errors = new TreeMap<>(), heldOut = new TreeMap<>();
        for (Path file : RealData.motions()) {
            Model model = Models.read(file);
            if (!file.toString().endsWith(".bvh") || model.clips().get(0).duration() < 0.8f) {
                continue;
            }
            for (int devices : counts) {
                SimulatedTrackers actor = new SimulatedTrackers(
                        model, devices, wear, file.getFileName().toString().hashCode());
                Rig rig = new Rig(actor.body);
                Replay replay = new Replay(actor.record(), rig);
                replay.calibrate();
                actor.straps.forEach(
                        strap -> assertThat(replay.roles()).as("%s", file).containsEntry(strap.role(), strap.name()));
                double error = actor.error(replay, rig);
                DoubleSummaryStatistics all = errors.computeIfAbsent(devices, unused -> new DoubleSummaryStatistics());
                if (all.getCount() % 2 == 1) {
                    heldOut.computeIfAbsent(devices, unused -> new DoubleSummaryStatistics())
                            .accept(error);
                }
                all.accept(error);
            }
        }
        heldOut.forEach((devices, cm) -> System.out.printf(
                "%s, %d devices, the %d files that were not tuned on: mean %.2f cm%n",
                wear, devices, cm.getCount(), cm.getAverage()));
        errors.forEach((devices, cm) -> System.out.printf(
                "%s, %d devices, %d files: mean %.2f cm, worst %.2f cm%n",
                wear, devices, cm.getCount(), cm.getAverage(), cm.getMax()));
        return errors;
    }
}
