package dev.sinew.multiplayer;

import dev.sinew.feet.FootPlacement;
import dev.sinew.gaze.LookAt;
import dev.sinew.ground.PlaneGround;
import dev.sinew.hand.HandPose;
import dev.sinew.hand.HandShape;
import dev.sinew.limb.LimbIk;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Component;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** One machine of a small lockstep game. Run as a program, it is the owner, who joins late. */
final class Peer {
    static final long SERVER = 0, OWNER = 7;
    static final int JOINS_AT = 50, ENDS_AT = JOINS_AT + 1000;

    final Rig rig = new Rig(Figures.person()).ground(new PlaneGround(new Vector3f(), new Vector3f(0.1f, 1, 0.1f)));
    final Target ball = rig.addTarget("ball", Target.inWorld());
    final LimbIk arm = rig.add(LimbIk.of("leftHand").target(Target.on(rig, Bone.of("rightHand"))));
    final HandPose hand = rig.add(HandPose.of("leftHand"));
    final RigSync sync;
    private final Pose pose = new Pose(rig.skeleton());

    Peer() {
        rig.add(LimbIk.of("rightHand").target(ball));
        rig.add(new LookAt().bones(3).smooth(0.1f).target(ball));
        rig.add(new FootPlacement().lock(true));
        sync = new RigSync(rig, SERVER).owner(OWNER);
    }

    /** Clip, placement and aim point are the game's to share: here they follow from the frame's number. */
    float[] play(int frame) {
        float time = frame / 60f;
        ball.position(0.3f * (float) StrictMath.sin(time), 1.3f, 0.35f + 0.1f * time);
        rig.place(new Vector3f(0, 0, 0.1f * time), new Quaternionf());
        return rig.solve(Figures.sway(time, pose), 1 / 60f, pose).locals();
    }

    /** A random message about one frame in ten, else no bytes. */
    byte[] decide(Random random) {
        Component<?> component =
                rig.components().get(random.nextInt(rig.components().size()));
        return switch (random.nextInt(50)) {
            case 0 -> sync.letGo(component, random.nextFloat());
            case 1, 2 -> sync.grab(component, random.nextFloat());
            case 3 -> sync.fadeWeight(component, random.nextFloat(), random.nextFloat());
            case 4 -> sync.shape(hand, HandShape.values()[random.nextInt(8)]);
            default -> new byte[0];
        };
    }

    /** Swaps this frame's messages with the other machine, applies the server's first, and returns how many. */
    int exchange(long self, Random random, DataInputStream in, DataOutputStream out) throws IOException {
        byte[] mine = decide(random);
        send(mine, out);
        byte[] theirs = receive(in);
        return apply(SERVER, self == SERVER ? mine : theirs) + apply(OWNER, self == SERVER ? theirs : mine);
    }

    private int apply(long sender, byte[] message) {
        if (message.length == 0) {
            return 0;
        }
        sync.receive(sender, message);
        return 1;
    }

    static void send(byte[] bytes, DataOutputStream out) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
        out.flush();
    }

    static byte[] receive(DataInputStream in) throws IOException {
        return in.readNBytes(in.readInt());
    }

    /** Plays against the server on a loopback port, and prints a hash of each pose and all the bits of the last. */
    public static void main(String[] args) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0]))) {
            socket.setTcpNoDelay(true);
            DataInputStream in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
            Peer owner = new Peer();
            owner.sync.receive(SERVER, receive(in));
            Random random = new Random(2);
            for (int frame = JOINS_AT; frame < ENDS_AT; frame++) {
                owner.exchange(OWNER, random, in, out);
                System.out.println(owner.describe(frame));
            }
        }
    }

    String describe(int frame) {
        float[] locals = play(frame);
        return frame + ": " + (frame + 1 < ENDS_AT ? Arrays.hashCode(locals) : Arrays.toString(locals));
    }
}
