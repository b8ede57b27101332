package dev.sinew.multiplayer;

import dev.sinew.InputException;
import dev.sinew.hand.HandPose;
import dev.sinew.hand.HandShape;
import dev.sinew.rig.CallListener;
import dev.sinew.rig.Component;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigParts;
import dev.sinew.rig.Snapshots;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One machine's end of a rig that several machines solve. It makes messages and snapshots, which change nothing until
 * they are given to {@link #receive}, here as elsewhere. Or it can {@linkplain #sendCalls send calls}
 * on the components by itself. Peers are numbers of the game's choosing.
 */
public final class RigSync {
    /** A shape's number in messages is its place here, so new ones go at the end. */
    private static final List<HandShape> SHAPES = List.of(
            HandShape.OPEN,
            HandShape.RELAXED,
            HandShape.FIST,
            HandShape.GRIP,
            HandShape.TRIGGER,
            HandShape.POINT,
            HandShape.PINCH,
            HandShape.THUMBS_UP);

    private final Rig rig;
    private final List<Component<?>> components;
    private final long definition;
    private final long server;
    private long owner;
    private boolean receiving;

    /** For a rig that is fully set up. The server owns it at first. */
    public RigSync(Rig rig, long server) {
        this.rig = rig;
        this.server = server;
        owner = server;
        components = List.copyOf(rig.components());
        definition = Snapshots.definitionHash(rig);
    }

    /** The one peer besides the server whose messages count. */
    public RigSync owner(long peer) {
        owner = peer;
        return this;
    }

    public long owner() {
        return owner;
    }

    /**
     * From now on, calls of {@link Component#letGo}, {@link Component#grab}, {@link Component#fadeWeight} and {@link
     * HandPose#shape(HandShape, float)} take effect here at once, and {@code listener} gets their messages to send to the
     * other machines. Nothing is sent while {@code self} is neither the server nor the owner, nor for what {@link
     * #receive} applies, a call that asks for the fade that is under way, or a component that was added later.
     *
     * @param self this machine's number
     * @param listener replaces any that the rig had; null stops the sending
     */
    public RigSync sendCalls(long self, @Nullable Consumer<byte[]> listener) {
        RigParts.listen(rig, listener == null ? null : new Sender(self, listener));
        return this;
    }

    /** The message for {@link Component#letGo}. */
    public byte[] letGo(Component<?> component, float seconds) {
        return message(Message.LET_GO, component, 0, seconds);
    }

    /** The message for {@link Component#grab}. */
    public byte[] grab(Component<?> component, float seconds) {
        return message(Message.GRAB, component, 0, seconds);
    }

    /** The message for {@link Component#fadeWeight}. */
    public byte[] fadeWeight(Component<?> component, float weight, float seconds) {
        return message(Message.FADE_WEIGHT, component, Float.floatToIntBits(weight), seconds);
    }

    /** The message for {@link HandPose#shape(HandShape)}, with this machine's blend time. */
    public byte[] shape(HandPose hand, HandShape shape) {
        return shape(hand, shape, hand.blendTime());
    }

    /** The message for {@link HandPose#shape(HandShape, float)}. */
    public byte[] shape(HandPose hand, HandShape shape, float seconds) {
        if (!SHAPES.contains(shape)) {
            throw new InputException("a custom shape cannot be sent. Set its curls on every machine.");
        }
        return message(Message.SET_SHAPE, hand, SHAPES.indexOf(shape), seconds);
    }

    /** The whole rig as it is now, for the server to send to a late joiner. */
    public byte[] snapshot() {
        return Snapshots.save(rig);
    }

    /**
     * Applies a message or a snapshot.
     *
     * @param sender who sent it, as the transport knows; the bytes have no say in that
     * @return the warnings of {@link Snapshots#restore}; none for a message
     * @throws InputException if the sender has no authority, or the bytes are malformed or for another definition; the
     *     rig is then as it was
     */
    public List<String> receive(long sender, byte[] bytes) {
        receiving = true;
        try {
            if (sender != server && sender != owner) {
                throw new InputException("that is neither the server nor the owner");
            }
            if (Message.begins(bytes)) {
                call(Message.read(bytes)).run();
                return List.of();
            }
            if (sender != server) {
                throw new InputException("the bytes are no message, and only the server may send a snapshot");
            }
            return Snapshots.restore(rig, bytes);
        } catch (InputException e) {
            throw e.at("refused from peer " + sender);
        } finally {
            receiving = false;
        }
    }

    private byte[] message(int action, Component<?> component, int argument, float seconds) {
        int index = components.indexOf(component);
        if (index < 0) {
            throw new InputException(component + " was not in the rig when this RigSync was made");
        }
        Message message = new Message(action, definition, index, argument, seconds);
        call(message);
        return message.bytes();
    }

    /** Checks a message, and returns what carries it out. */
    private Runnable call(Message message) {
        if (message.definition() != definition) {
            throw new InputException("the message is for another definition");
        }
        if (message.component() >= components.size()) {
            throw new InputException("no component " + message.component() + ": the rig has " + components.size());
        }
        Component<?> component = components.get(message.component());
        float seconds = message.seconds();
        if (!(seconds >= 0 && Float.isFinite(seconds))) {
            throw new InputException("a fade of " + seconds + " seconds: it must be 0 or more");
        }
        return switch (message.action()) {
            case Message.LET_GO -> () -> component.letGo(seconds);
            case Message.GRAB -> () -> component.grab(seconds);
            case Message.FADE_WEIGHT -> fade(component, Float.intBitsToFloat(message.argument()), seconds);
            case Message.SET_SHAPE -> shape(component, message.argument(), seconds);
            default -> throw new InputException("no action " + message.action());
        };
    }

    private static Runnable fade(Component<?> component, float weight, float seconds) {
        if (!(weight >= 0 && weight <= 1)) {
            throw new InputException("the weight is " + weight + "; it must be from 0 to 1");
        }
        return () -> component.fadeWeight(weight, seconds);
    }

    private static Runnable shape(Component<?> component, int shape, float seconds) {
        if (!(component instanceof HandPose hand) || shape < 0 || shape >= SHAPES.size()) {
            throw new InputException(component + " has no shape " + shape);
        }
        return () -> hand.shape(SHAPES.get(shape), seconds);
    }

    private final class Sender implements CallListener {
        private final long self;
        private final Consumer<byte[]> listener;

        Sender(long self, Consumer<byte[]> listener) {
            this.self = self;
            this.listener = listener;
        }

        @Override
        public void fadeWeight(Component<?> component, float weight, float seconds) {
            send(weight == 0 ? Message.LET_GO : Message.FADE_WEIGHT, component, Float.floatToIntBits(weight), seconds);
        }

        @Override
        public void grab(Component<?> component, float seconds) {
            send(Message.GRAB, component, 0, seconds);
        }

        @Override
        public void shape(Component<?> hand, Enum<?> shape, float seconds) {
            send(Message.SET_SHAPE, hand, SHAPES.indexOf((HandShape) shape), seconds);
        }

        private void send(int action, Component<?> component, int argument, float seconds) {
            if (!receiving && (self == server || self == owner) && components.contains(component)) {
                listener.accept(message(action, component, argument, seconds));
            }
        }
    }
}
