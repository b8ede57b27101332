package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.live.LiveSession;
import dev.sinew.io.live.LiveStatus;
import dev.sinew.io.live.LiveTake;
import dev.sinew.limb.TwistSpread;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.tracking.Reading;
import dev.sinew.tracking.Replay;
import dev.sinew.tracking.Role;
import dev.sinew.tracking.Tracking;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** The editor's one live session, which listens for VMC on the loopback address while a page wants it to. */
final class LiveCapture implements AutoCloseable {
    private static final double USUAL_FPS = 30;

    /** @param fps the rate at which a take is keyed */
    private record Running(LiveSession session, String model, Skeleton skeleton, int components, double fps) {}

    private final Map<String, Reading> lastReadings = new HashMap<>();
    private @Nullable Running running;
    /** The character's units for each metre of the room, and the state in which that was read. */
    private float scale = 1;

    private LiveStatus.@Nullable State scaledIn;

    /** Listens with the work's rig, which gains tracking and twist as in {@code sinew track}. Returns the port. */
    synchronized int start(Library library, Work work, int port) {
        if (running != null && running.session.status().isRecording()) {
            throw new InputException("a take is being recorded. End it first.");
        }
        close();
        Model model = library.get(work.model());
        Rig rig = work.definition(library).newRig(model.skeleton(), model.clips());
        int components = rig.components().size();
        Replay.withBody(rig, List.of());
        if (has(rig, Tracking.class) && !has(rig, TwistSpread.class)) {
            rig.humanoid().ifPresent(body -> rig.add(TwistSpread.of(body)));
        }
        LiveSession session = LiveSession.on(port).start(rig);
        running = new Running(
                session, work.model(), model.skeleton(), components, Objects.requireNonNullElse(work.fps(), USUAL_FPS));
        scaledIn = null;
        return session.address().getPort();
    }

    private static boolean has(Rig rig, Class<?> kind) {
        return rig.components().stream().anyMatch(kind::isInstance);
    }

    /** Calibrates now. Returns the calibration of each of the document's components that has one, by its index. */
    synchronized Map<Integer, Object> calibrate() {
        Running now = running();
        now.session.calibrate();
        scaledIn = null;
        List<Object> components =
                Json.items(RigDefinition.of(now.session.calibratedRig()).data().get("components"));
        Map<Integer, Object> calibrations = new TreeMap<>();
        for (int i = 0; i < now.components; i++) {
            Object calibration = Json.members(components.get(i)).get("calibration");
            if (calibration != null) {
                calibrations.put(i, calibration);
            }
        }
        return calibrations;
    }

    synchronized void record() throws IOException {
        LiveSession session = running().session;
        if (!session.status().isRecording()) {
            session.record(Files.createTempDirectory("sinew-take").resolve("take.csv"));
        }
    }

    /** Ends the take, and returns it as a .glb file of the skeleton and one clip. Its readings stay only if that fails. */
    synchronized byte[] finish() throws IOException {
        Running now = running();
        LiveTake take =
                now.session.stopRecording().orElseThrow(() -> new InputException("nothing came in during the take"));
        byte[] file = Models.bytes(
                Model.of("take", now.skeleton, List.of(take.bake("take", now.fps, share -> {}))), "take.glb");
        Files.delete(take.file());
        Files.delete(Objects.requireNonNull(take.file().getParent()));
        return file;
    }

    /** What takes the place of a frame's poses and guides, with the session's state under "live"; nothing for another model. */
    synchronized Map<String, Object> frame(String model) {
        if (running == null || !running.model.equals(model)) {
            return Map.of();
        }
        LiveSession session = running.session;
        LiveStatus status = session.status();
        if (status.state() != scaledIn) {
            scaledIn = status.state();
            scale = session.calibratedRig().components().stream()
                    .filter(Tracking.class::isInstance)
                    .map(tracking -> ((Tracking) tracking).scale())
                    .findFirst()
                    .orElse(1f);
        }
        byte[] pose = Json.of(session.pose(new Pose(running.skeleton)));
        Map<String, Object> live = Json.object(
                "port", session.address().getPort(),
                "state", status.state().name(),
                "rate", status.rate(),
                "recorded", status.isRecording() ? status.recorded() : null,
                "problem", status.problem().orElse(null),
                "devices", status.devices().stream().map(this::describe).toList());
        return Json.object("before", pose, "after", pose, "guides", List.of(), "live", live);
    }

    /** A device that has dropped out is shown where it was last. */
    private Map<String, Object> describe(LiveStatus.Device device) {
        device.reading().ifPresent(reading -> lastReadings.put(device.name(), reading));
        Reading reading = lastReadings.get(device.name());
        return Json.object(
                "name", device.name(),
                "role", device.role().map(Role::key).orElse(null),
                "isHeard", device.reading().isPresent(),
                "position", reading == null ? null : Json.of(reading.position().mul(scale, new Vector3f())),
                "rotation", reading == null ? null : Json.of(reading.rotation()));
    }

    private Running running() {
        if (running == null) {
            throw new InputException("the editor is not listening. Start it under Live capture.");
        }
        return running;
    }

    @Override
    public synchronized void close() {
        if (running != null) {
            running.session.close();
            running = null;
            lastReadings.clear();
        }
    }
}
