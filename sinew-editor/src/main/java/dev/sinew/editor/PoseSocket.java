package dev.sinew.editor;

import dev.sinew.InputException;
import io.javalin.websocket.WsConfig;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One page's socket. Each request gets one answer, and the page sends the next when that has come. */
final class PoseSocket {
    /**
     * Asks for the frame at a time.
     *
     * @param work null if it is as in the last request, as {@code handles} then are
     * @param draft whether a drag is under way; see {@link Playback#seek}
     * @param joint the one that is selected
     * @param limits whether to draw every joint's limit
     * @param fk whether the page shows the pose before IK
     * @param shape whether to draw the body's shape
     * @param steps the limb component on which to show the two-link method
     */
    record Request(
            @Nullable Work work,
            @Nullable List<Handles.Source> handles,
            float time,
            boolean draft,
            @Nullable Integer joint,
            boolean limits,
            boolean fk,
            boolean shape,
            @Nullable Integer steps) {}

    private final Library library;
    private final LiveCapture live;
    private @Nullable Preview preview;

    private PoseSocket(Library library, LiveCapture live) {
        this.live = live;
        this.library = library;
    }

    static void listen(WsConfig socket, Library library, LiveCapture live) {
        Map<String, PoseSocket> open = new ConcurrentHashMap<>();
        socket.onMessage(message -> {
            PoseSocket page = open.computeIfAbsent(message.sessionId(), id -> new PoseSocket(library, live));
            message.send(Json.write(page.answer(message.message())));
        });
        socket.onClose(closed -> open.remove(closed.sessionId()));
        socket.onError(failed -> open.remove(failed.sessionId()));
    }

    private Map<String, Object> answer(String text) {
        try {
            return answer(Json.read(text, Request.class));
        } catch (Library.Missing e) {
            return Json.object("error", e.getMessage(), "missing", true);
        } catch (InputException e) {
            return Json.object("error", e.getMessage());
        } catch (RuntimeException e) {
            return Json.object("error", "internal error: " + e);
        }
    }

    private Map<String, Object> answer(Request request) {
        if (!(request.time() >= 0 && Float.isFinite(request.time()))) {
            throw new InputException("the time must be 0 or more seconds");
        }
        Work work = request.work();
        List<Handles.Source> handles = Objects.requireNonNullElse(request.handles(), List.of());
        if (work != null && !(request.draft() && preview != null && preview.moveTargets(work, handles))) {
            preview = Preview.of(library, work, handles);
        }
        Preview current = preview;
        if (current == null) {
            throw new InputException("the first request must hold the work");
        }
        Map<String, Object> frame = current.frame(request);
        frame.putAll(live.frame(current.model()));
        return Json.object("setup", work != null && !request.draft() ? current.setup() : null, "frame", frame);
    }
}
