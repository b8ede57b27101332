package dev.sinew.io.live;

import com.illposed.osc.BufferBytesReceiver;
import com.illposed.osc.OSCBundle;
import com.illposed.osc.OSCMessage;
import com.illposed.osc.OSCPacket;
import com.illposed.osc.OSCSerializeException;
import com.illposed.osc.OSCSerializer;
import com.illposed.osc.OSCSerializerAndParserBuilder;
import com.illposed.osc.argument.OSCTimeTag64;
import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.format.DeviceNames;
import dev.sinew.skeleton.Pose;
import dev.sinew.tracking.Reading;
import dev.sinew.tracking.Role;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Sends a character's poses, or devices' readings, as VMC. It belongs to one thread at a time.
 *
 * <pre>{@code
 * try (VmcSender sender = VmcSender.to(address).humanoid(body)) {
 *     // every frame
 *     sender.send(pose, seconds);
 * }
 * }</pre>
 */
public final class VmcSender implements AutoCloseable {
    /** In bytes: a bundle that leaves the machine fits an Ethernet frame, and any other the usual receive buffer. */
    private static final int NETWORK_BUNDLE = 1400, LOOPBACK_BUNDLE = 8000;
    /** In bytes: the most that a bundle's head and time take, and a pose's message besides its name. */
    private static final int BUNDLE_HEAD = 40, MESSAGE = 68;

    private static final Quaternionfc HALF_TURN = new Quaternionf(0, 1, 0, 0);
    private static final Reading ORIGIN = new Reading(new Vector3f(), new Quaternionf());

    private final InetSocketAddress address;
    private final DatagramChannel channel;
    private final int bundleSize;
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
    private final OSCSerializer serializer =
            new OSCSerializerAndParserBuilder().buildSerializer(new BufferBytesReceiver(buffer));
    private @Nullable VmcBody body;

    private VmcSender(InetSocketAddress address, DatagramChannel channel) {
        this.address = address;
        this.channel = channel;
        bundleSize = address.getAddress().isLoopbackAddress() ? LOOPBACK_BUNDLE : NETWORK_BUNDLE;
    }

    /**
     * A sender to this receiver. UDP does not tell whether anything listens there.
     *
     * @throws InputException if the host is not known
     */
    public static VmcSender to(InetSocketAddress address) {
        if (address.isUnresolved()) {
            throw new InputException("cannot send to " + Vmc.describe(address) + ": no such host");
        }
        try {
            return new VmcSender(address, DatagramChannel.open());
        } catch (IOException e) {
            throw failure(address, e);
        }
    }

    /** Sends poses as this body's, by Unity's bone names. Without it, every joint goes by its own name and axes. */
    public VmcSender humanoid(Humanoid body) {
        this.body = new VmcBody(body);
        return this;
    }

    /** Sends a pose, for a time in seconds from any start. A character that faces its own forward faces Unity's +Z. */
    public void send(Pose pose, double time) {
        send(pose, time, false);
    }

    /** {@code inRoom} says that received devices placed the pose. It then goes back to where they are in Unity's axes. */
    void send(Pose pose, double time, boolean inRoom) {
        List<OSCMessage> messages = new ArrayList<>();
        messages.add(new OSCMessage(Vmc.AVAILABLE, List.of(1)));
        messages.add(message(Vmc.ROOT, "root", ORIGIN));
        if (body != null) {
            // Reversing Z, as the devices' was, is a half turn and then reversing X.
            body.bones(pose, inRoom ? HALF_TURN : ORIGIN.rotation())
                    .forEach((slot, at) -> messages.add(
                            message(Vmc.BONE, Vmc.boneName(slot), Vmc.reverseX(at.position(), at.rotation()))));
        } else {
            for (int joint = 0; joint < pose.skeleton().jointCount(); joint++) {
                Reading at =
                        Vmc.reverseX(pose.translation(joint, new Vector3f()), pose.rotation(joint, new Quaternionf()));
                messages.add(message(Vmc.BONE, pose.skeleton().name(joint), at));
            }
        }
        send(messages, time);
    }

    /**
     * Sends readings in metres by their names, as a recording has them. A device that is named as the head goes as a
     * headset, a hand as a controller, and any other as a tracker. {@code bone/Hips} and its like go as bones.
     */
    public void send(Map<String, Reading> readings, double time) {
        List<OSCMessage> messages = new ArrayList<>();
        readings.forEach((name, at) -> messages.add(
                DeviceNames.isBone(name)
                        ? message(
                                name.equals(Vmc.ROOT_NAME) ? Vmc.ROOT : Vmc.BONE,
                                name.substring(DeviceNames.BONE_PREFIX.length()),
                                Vmc.reverseX(at.position(), at.rotation()))
                        : message(deviceAddress(name), name, Vmc.reverseZ(at.position(), at.rotation()))));
        send(messages, time);
    }

    private static String deviceAddress(String name) {
        Role role = Role.named(name).orElse(Role.HIPS);
        return role == Role.HEAD
                ? Vmc.HEADSET
                : role == Role.LEFT_HAND || role == Role.RIGHT_HAND ? Vmc.CONTROLLER : Vmc.TRACKER;
    }

    private static OSCMessage message(String address, String name, Reading at) {
        Vector3fc p = at.position();
        Quaternionfc q = at.rotation();
        return new OSCMessage(address, List.of(name, p.x(), p.y(), p.z(), q.x(), q.y(), q.z(), q.w()));
    }

    /** Each bundle starts with the time, so that a receiver can put them in order. */
    private void send(List<OSCMessage> messages, double time) {
        for (int next = 0; next < messages.size(); ) {
            List<OSCPacket> bundle = new ArrayList<>(List.of(new OSCMessage(Vmc.TIME, List.of((float) time))));
            int size = BUNDLE_HEAD;
            do {
                size += size(messages.get(next));
                bundle.add(messages.get(next++));
            } while (next < messages.size() && size + size(messages.get(next)) <= bundleSize);
            try {
                buffer.clear();
                serializer.write(new OSCBundle(bundle, OSCTimeTag64.IMMEDIATE));
                channel.send(buffer.flip(), address);
            } catch (OSCSerializeException | IOException e) {
                throw failure(address, e);
            }
        }
    }

    private static int size(OSCMessage message) {
        return MESSAGE + String.valueOf(message.getArguments().get(0)).getBytes(StandardCharsets.UTF_8).length;
    }

    private static InputException failure(InetSocketAddress address, Exception e) {
        return new InputException("cannot send to " + Vmc.describe(address) + ": " + e.getMessage(), e);
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
