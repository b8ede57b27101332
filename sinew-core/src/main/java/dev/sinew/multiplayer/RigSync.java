package dev.sinew.multiplayer;

import dev.sinew.InputException;
import dev.sinew.hand.HandPose;
import dev.sinew.hand.HandShape;
import dev.sinew.rig.Component;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Snapshots;
import java.util.List;

/**
 * One machine's end of a rig that several machines solve. It makes messages and snapshots, which change nothing until
 * they are given to {@link #receive}, here as elsewhere. Peers are numbers of the game's choosing.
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
}
