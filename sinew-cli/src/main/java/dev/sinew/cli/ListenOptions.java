package dev.sinew.cli;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code track} that only a live take has. */
final class ListenOptions {
    @Option(
            names = "--listen",
            paramLabel = "PORT",
            converter = Addresses.Port.class,
            description = "Receives VMC on this UDP port, in place of a recording. 0 picks a free one.")
    @Nullable
    Integer port;

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "The address to listen on. Default: 127.0.0.1.")
    @Nullable
    InetAddress bind;

    @Option(
            names = "--send",
            paramLabel = "HOST:PORT",
            converter = Addresses.HostAndPort.class,
            description = "Forwards the solved bones as VMC.")
    @Nullable
    InetSocketAddress send;

    @Option(
            names = "--duration",
            paramLabel = "S",
            converter = Numbers.Positive.class,
            description = "Stops this many seconds after the first reading. Default: at Ctrl+C.")
    @Nullable
    Double duration;

    @Option(
            names = "--raw",
            paramLabel = "CSV",
            description = "Where the readings are saved as they come. Default: beside OUT, ending in .csv.")
    @Nullable
    Path raw;

    /** Whether any but {@code --listen} is given. */
    boolean hasAny() {
        return bind != null || send != null || duration != null || raw != null;
    }
}
