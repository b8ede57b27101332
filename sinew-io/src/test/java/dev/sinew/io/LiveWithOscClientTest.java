package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.SimulatedTrackers.Wear;
import dev.sinew.io.live.LiveSession;
import dev.sinew.io.live.LiveStatus;
import dev.sinew.io.live.VmcSender;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Needs;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import dev.sinew.tracking.Reading;
import dev.sinew.tracking.Recording;
import dev.sinew.tracking.Replay;
import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Has npm's osc stream real captures as six trackers at 90 Hz, and decode what comes back. */
@Slow
class LiveWithOscClientTest {
    private static final double STEP = 1 / 90.0;
    private static final int HELD_FRAMES = 90;
    private static final float LONGEST = 5;

    @TempDir
    Path folder;

    private Humanoid body;

    /** One capture on its way through a session. Its poses are kept by frame. */
    private static final class Job {
        final NavigableMap<Integer, Pose> solved = new ConcurrentSkipListMap<>();
        Path file;
        Recording recording;
        VmcSender sender;
        LiveSession session;
    }

    private Rig rig() {
        return Replay.withBody(new Rig(body), List.of());
    }

    @ParameterizedTest
    @CsvSource({"0, 0.5", "0.05, 2.5"})
    void theJointsAreThoseOfTheOfflineResultAndComeBackAsSent(double spoilt, double mostCentimetres) throws Exception {
        body = Humanoid.detect(
                Models.read(RealData.file("characters/quaternius_male_ue.glb")).skeleton());
        List<Job> jobs = tenCaptures();
        stream(jobs, spoilt);
        DoubleSummaryStatistics shown = new DoubleSummaryStatistics(), kept = new DoubleSummaryStatistics();
        DoubleSummaryStatistics decoded = new DoubleSummaryStatistics();
        for (Job job : jobs) {
            LiveStatus.Counts counts = job.session.status().counts();
            Clip take = job.session.stopRecording().orElseThrow().bake("take", 90, share -> {});
            Replay replay = new Replay(job.recording, rig());
            replay.calibrate();
            Clip offline = replay.bake("offline", 90, share -> {});
            DoubleSummaryStatistics own = new DoubleSummaryStatistics();
            Pose expected = new Pose(body.skeleton()), baked = new Pose(body.skeleton());
            for (int frame = HELD_FRAMES + 5; frame * STEP < take.duration(); frame++) {
                offline.sample((float) (frame * STEP), expected);
                // Where a packet is missing, the last pose is still on show.
                own.accept(meanDistance(expected, job.solved.floorEntry(frame).getValue()));
                kept.accept(meanDistance(expected, take.sample((float) (frame * STEP), baked)));
            }
            assertThat(own.getAverage()).as("%s", job.file).isLessThan(mostCentimetres);
            assertThat(counts.late() + counts.lost() > 0).as("%s", counts).isEqualTo(spoilt > 0);
            shown.combine(own);
            compareDecoded(job, decoded);
        }
        System.out.printf(
                "%.0f%% spoilt: live mean %.3f cm, worst frame %.2f; take mean %.3f cm, worst frame %.2f; %d joints decoded, worst %.4f mm%n",
                100 * spoilt,
                shown.getAverage(),
                shown.getMax(),
                kept.getAverage(),
                kept.getMax(),
                decoded.getCount(),
                decoded.getMax());
        assertThat(kept.getAverage()).isLessThan(0.5);
        assertThat(decoded.getCount()).isGreaterThan(50_000);
        assertThat(decoded.getMax()).isLessThan(1);
    }

    private List<Job> tenCaptures() throws IOException {
        List<Job> jobs = new ArrayList<>();
        for (Path file : RealData.motions()) {
            Model model = jobs.size() < 10 ? Models.read(file) : null;
            if (model != null && model.clips().get(0).duration() > 2) {
                Job job = new Job();
                job.file = folder.resolve(file.getFileName() + ".csv");
                Recording read =
                        new SimulatedTrackers(model, 6, Wear.USUAL, jobs.size()).record(STEP, HELD_FRAMES, LONGEST);
                Files.writeString(job.file, table(read));
                job.recording = Recordings.read(job.file);
                jobs.add(job);
            }
        }
        assertThat(jobs).hasSize(10);
        return jobs;
    }

    private static String table(Recording recording) {
        StringBuilder text = new StringBuilder("time,device,x,y,z,qx,qy,qz,qw\n");
        for (double time : recording.times(recording.devices().get(0))) {
            for (String device : recording.devices()) {
                Reading at = recording.reading(device, time).orElseThrow();
                Vector3fc p = at.position();
                Quaternionfc q = at.rotation();
                text.append(Stream.of(time, device, p.x(), p.y(), p.z(), q.x(), q.y(), q.z(), q.w())
                        .map(String::valueOf)
                        .collect(Collectors.joining(",", "", "\n")));
            }
        }
        return text.toString();
    }

    private void stream(List<Job> jobs, double spoilt) throws Exception {
        Path root = Needs.projectRoot();
        Needs.that(Files.isDirectory(root.resolve("node_modules/osc")), "no npm packages; run npm ci in " + root);
        List<String> command = new ArrayList<>(List.of(Needs.program("node").toString(), "judges/vmc.js"));
        jobs.forEach(job -> command.addAll(List.of(job.file.toString(), String.valueOf(spoilt))));
        Process client = new ProcessBuilder(command)
                .directory(root.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            Iterator<String> ports =
                    List.of(client.inputReader().readLine().split(" ", -1)).iterator();
            jobs.forEach(job -> start(job, Integer.parseInt(ports.next())));
            try (Writer input = client.outputWriter()) {
                input.write(jobs.stream()
                        .map(job -> String.valueOf(job.session.address().getPort()))
                        .collect(Collectors.joining(" ")));
            }
            assertThat(client.waitFor()).isZero();
        } finally {
            client.destroy();
            jobs.stream().filter(job -> job.session != null).forEach(job -> {
                job.session.stopListening();
                job.sender.close();
            });
        }
    }

    private void start(Job job, int clientPort) {
        job.sender = VmcSender.to(new InetSocketAddress(InetAddress.getLoopbackAddress(), clientPort))
                .humanoid(body);
        job.session = LiveSession.on(0)
                .forward(job.sender)
                .record(Path.of(job.file + ".raw.csv"))
                .onPose((pose, time) ->
                        job.solved.put((int) Math.round(time / STEP), new Pose(pose.skeleton()).set(pose)))
                .start(rig());
    }

    /** In centimetres. */
    private double meanDistance(Pose one, Pose other) {
        return SimulatedTrackers.JUDGED.stream()
                .mapToDouble(slot -> 100 * at(one, slot).distance(at(other, slot)))
                .average()
                .orElseThrow();
    }

    private Vector3f at(Pose pose, Slot slot) {
        return pose.modelPosition(body.joint(slot), new Vector3f());
    }

    /** In millimetres. The client reversed Z on the way in, so that is how the pose must come back. */
    private void compareDecoded(Job job, DoubleSummaryStatistics errors) throws IOException {
        for (String line : Files.readAllLines(Path.of(job.file + ".joints"))) {
            String[] cells = line.split(" ", -1);
            Pose pose = job.solved.get((int) Math.round(Double.parseDouble(cells[0]) / STEP));
            for (int i = 5; i < cells.length; i += 4) {
                String key = cells[i].replace("ThumbProximal", "ThumbMetacarpal")
                        .replace("ThumbIntermediate", "ThumbProximal");
                Slot slot = Slot.named(Character.toLowerCase(key.charAt(0)) + key.substring(1))
                        .orElseThrow();
                errors.accept(1000
                        * at(pose, slot)
                                .distance(
                                        Float.parseFloat(cells[i + 1]),
                                        Float.parseFloat(cells[i + 2]),
                                        -Float.parseFloat(cells[i + 3])));
            }
        }
    }
}
