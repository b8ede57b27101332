package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.rig.Rig;
import dev.sinew.testing.RealData;
import dev.sinew.tracking.Replay;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class TrackingAccuracyTest {
    @Test
    void simulatedDevicesAreToldApartAndBringTheJointsNearTheTruth() {
        Map<Integer, DoubleSummaryStatistics> errors = new TreeMap<>();
        for (Path file : RealData.motions()) {
            Model model = Models.read(file);
            if (!file.toString().endsWith(".bvh") || model.clips().get(0).duration() < 0.8f) {
                continue;
            }
            for (int devices : new int[] {3, 6, 11}) {
                SimulatedTrackers actor = new SimulatedTrackers(
                        model, devices, file.getFileName().toString().hashCode());
                Rig rig = new Rig(actor.body);
                Replay replay = new Replay(actor.record(), rig);
                replay.calibrate();
                actor.straps.forEach(
                        strap -> assertThat(replay.roles()).as("%s", file).containsEntry(strap.role(), strap.name()));
                errors.computeIfAbsent(devices, unused -> new DoubleSummaryStatistics())
                        .accept(actor.error(replay, rig));
            }
        }
        errors.forEach((devices, cm) -> System.out.printf(
                "%d devices, %d files: mean %.2f cm, worst %.2f cm%n",
                devices, cm.getCount(), cm.getAverage(), cm.getMax()));
        assertThat(errors.get(3).getAverage()).isLessThan(13);
        assertThat(errors.get(6).getAverage()).isLessThan(3);
        assertThat(errors.get(11).getAverage()).isLessThan(1.5);
    }
}
