package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.io.Model;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.util.JavalinBindException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A running editor: a web server on the loopback address, which only its own page may use. */
public final class Editor implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";

    private final Javalin server;
    private final LiveCapture live;

    private Editor(Javalin server, LiveCapture live) {
        this.live = live;
        this.server = server;
    }

    /**
     * Starts serving.
     *
     * @param model what the page opens; null for the mannequin with a ready rig
     * @param rigFile the rig to open with it, which the page then saves to. It need not be there yet. Null for none
     * @param port 0 picks a free one
     * @throws InputException if the rig file is bad or does not fit the model, or the port is taken: its cause is then a {@link BindException}
     */
    public static Editor start(@Nullable Model model, @Nullable Path rigFile, int port) {
        Library library = new Library();
        LiveCapture live = new LiveCapture();
        Api api = new Api(library, new Launch(library, model, rigFile), live);
        Javalin server = Javalin.create(config -> configure(config, library, api, live));
        try {
            return new Editor(server.start(LOOPBACK, port), live);
        } catch (JavalinBindException e) {
            throw new InputException(
                    "cannot listen on port " + port + ". Choose another, or 0 for any free one.",
                    new BindException(e.getMessage()));
        }
    }

    private static void configure(JavalinConfig config, Library library, Api api, LiveCapture live) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.http.maxRequestSize = Api.LARGEST_DOCUMENT;
        config.jetty.modifyWebSocketServletFactory(sockets -> {
            sockets.setMaxTextMessageSize(Api.LARGEST_DOCUMENT);
            sockets.setIdleTimeout(Duration.ofHours(1));
        });
        config.routes.before(Guard::check);
        config.routes.wsBeforeUpgrade(Guard::check);
        config.routes.ws("/poses", socket -> PoseSocket.listen(socket, library, live));
        api.addTo(config.routes);
        new Pages().addTo(config.routes);
    }

    /** Where a browser finds the page. */
    public URI address() {
        return URI.create("http://" + LOOPBACK + ":" + server.port() + "/");
    }

    /** What the system says the sockets are bound to. */
    List<InetSocketAddress> boundAddresses() {
        return Arrays.stream(server.jettyServer().server().getConnectors())
                .map(connector -> (InetSocketAddress) ((ServerSocketChannel) connector.getTransport())
                        .socket()
                        .getLocalSocketAddress())
                .toList();
    }

    @Override
    public void close() {
        server.stop();
        live.close();
    }
}
