package dev.sinew.io.live;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes OSC packets from the specification, without the library that Sinew reads them with. */
final class Osc {
    private Osc() {}

    private static void text(ByteBuffer out, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.put(bytes).put(new byte[4 - bytes.length % 4]);
    }

    static byte[] message(String address, Object... arguments) {
        ByteBuffer out = ByteBuffer.allocate(512);
        text(out, address);
        text(
                out,
                Stream.of(arguments)
                        .map(each -> each instanceof String ? "s" : "f")
                        .collect(Collectors.joining("", ",", "")));
        for (Object each : arguments) {
            if (each instanceof String string) {
                text(out, string);
            } else {
                out.putFloat(((Number) each).floatValue());
            }
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    /** With a time tag of 1, which means at once. */
    static byte[] bundle(List<byte[]> parts) {
        return bundle(1, parts);
    }

    static byte[] bundle(long timeTag, List<byte[]> parts) {
        ByteBuffer out = ByteBuffer.allocate(
                16 + parts.stream().mapToInt(part -> 4 + part.length).sum());
        text(out, "#bundle");
        out.putLong(timeTag);
        parts.forEach(part -> out.putInt(part.length).put(part));
        return out.array();
    }

    static byte[] time(double seconds) {
        return message("/VMC/Ext/T", seconds);
    }

    /** An unturned tracker, in Unity's axes. */
    static byte[] tracker(String serial, double x, double y, double z) {
        return message("/VMC/Ext/Tra/Pos", serial, x, y, z, 0, 0, 0, 1);
    }

    /** A user who faces Unity's +Z, and so has the left hand at -X. The arms are level at a {@code lift} of 0. */
    static List<byte[]> user(double lift) {
        return new ArrayList<>(List.of(
                message("/VMC/Ext/Hmd/Pos", "H", 0, 1.64, 0.1, 0, 0, 0, 1),
                message("/VMC/Ext/Con/Pos", "L", -0.79 + lift, 1.42 + lift, 0, 0, 0, 0, 1),
                message("/VMC/Ext/Con/Pos", "R", 0.79 - lift, 1.42 - lift, 0, 0, 0, 0, 1)));
    }

    static byte[] frame(double time, List<byte[]> messages) {
        return bundle(Stream.concat(Stream.of(time(time)), messages.stream()).toList());
    }
}
