package dev.sinew.io.live;

import com.illposed.osc.OSCBundle;
import com.illposed.osc.OSCMessage;
import com.illposed.osc.OSCPacket;
import com.illposed.osc.OSCParseException;
import com.illposed.osc.OSCParser;
import com.illposed.osc.argument.OSCTimeTag64;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.format.DeviceNames;
import dev.sinew.tracking.Reading;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** What one datagram says, in Sinew's axes. */
final class VmcPacket {
    static final int LONGEST_NAME = 64;
    /** In metres. */
    private static final float FARTHEST = 10_000;

    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Z}]");
    /** A spreadsheet would take such a name for a formula, or a recording for a bone's. */
    private static final Pattern MISLEADING = Pattern.compile("[=+\\-@]|" + DeviceNames.BONE_PREFIX);

    /**
     * A device's pose in the room, or a bone's from its parent.
     *
     * @param reading null if the device is lost
     * @param unscaled whether it came under an address that ends in {@link Vmc#UNSCALED}
     */
    record Sample(String name, @Nullable Reading reading, boolean unscaled) {}

    final List<Sample> samples = new ArrayList<>();
    /** In the sender's seconds, or NaN: from its time message, and from the bundle's time tag. */
    double time = Double.NaN, timeTag = Double.NaN;

    boolean malformed;
    /** The messages whose address or bone is not known. */
    int unknown;

    /** Keeps whatever is sound, and never throws. */
    VmcPacket(OSCParser parser, byte[] bytes) {
        try {
            add(parser.convert(ByteBuffer.wrap(bytes)));
        } catch (OSCParseException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
            // The parser trusts a packet's lengths and nesting, and fails in any of these ways.
            malformed = true;
        }
    }

    private void add(OSCPacket packet) {
        if (packet instanceof OSCBundle bundle) {
            OSCTimeTag64 tag = bundle.getTimestamp();
            if (tag.getSeconds() != 0) {
                timeTag = (tag.getNtpTime() >>> 32) + (tag.getNtpTime() & 0xFFFF_FFFFL) * 0x1p-32;
            }
            bundle.getPackets().forEach(this::add);
        } else if (packet instanceof OSCMessage message) {
            add(message.getAddress(), message.getArguments());
        }
    }

    private void add(String address, List<Object> arguments) {
        boolean unscaled = address.endsWith(Vmc.UNSCALED);
        String kind = unscaled ? address.substring(0, address.length() - Vmc.UNSCALED.length()) : address;
        switch (kind) {
            case Vmc.AVAILABLE -> {}
            case Vmc.TIME -> {
                time = Double.isFinite(number(arguments, 0)) ? number(arguments, 0) : Double.NaN;
                malformed |= Double.isNaN(time);
            }
            case Vmc.HEADSET, Vmc.CONTROLLER, Vmc.TRACKER, Vmc.ROOT, Vmc.BONE -> addPose(kind, arguments, unscaled);
            default -> unknown++;
        }
    }

    private void addPose(String kind, List<Object> arguments, boolean unscaled) {
        float[] n = new float[7];
        for (int i = 0; i < n.length; i++) {
            n[i] = (float) number(arguments, i + 1);
        }
        Vector3f position = new Vector3f(n[0], n[1], n[2]);
        Quaternionf rotation = new Quaternionf(n[3], n[4], n[5], n[6]);
        boolean isBone = kind.equals(Vmc.BONE) || kind.equals(Vmc.ROOT);
        boolean lost = !isBone && position.lengthSquared() + rotation.lengthSquared() == 0;
        boolean sound = position.length() < FARTHEST && Math.abs(rotation.lengthSquared() - 1) < 0.2f;
        if (!(sound || lost) || !(arguments.get(0) instanceof String name) || name.length() > LONGEST_NAME) {
            malformed = true;
        } else if (!isBone) {
            samples.add(new Sample(deviceName(name, kind), lost ? null : Vmc.reverseZ(position, rotation), unscaled));
        } else if (kind.equals(Vmc.ROOT)) {
            samples.add(new Sample(Vmc.ROOT_NAME, Vmc.reverseX(position, rotation), false));
        } else {
            Slot slot = Vmc.slot(name);
            if (slot == null) {
                unknown++;
            } else {
                samples.add(new Sample(
                        DeviceNames.BONE_PREFIX + Vmc.boneName(slot), Vmc.reverseX(position, rotation), false));
            }
        }
    }

    private static double number(List<Object> arguments, int index) {
        return index < arguments.size() && arguments.get(index) instanceof Number n ? n.doubleValue() : Double.NaN;
    }

    /** A serial number as it can stand in a recording's cell. */
    private static String deviceName(String serial, String kind) {
        String name = UNPRINTABLE.matcher(serial).replaceAll(" ").strip();
        if (name.isEmpty()) {
            return kind.equals(Vmc.HEADSET) ? "headset" : kind.equals(Vmc.CONTROLLER) ? "controller" : "tracker";
        }
        return MISLEADING.matcher(name).lookingAt() ? "_" + name : name;
    }
}
