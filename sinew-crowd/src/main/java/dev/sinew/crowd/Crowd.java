package dev.sinew.crowd;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Player;
import dev.sinew.crowd.block.Actor;
import dev.sinew.crowd.block.Block;
import dev.sinew.crowd.block.Block.Arrears;
import dev.sinew.crowd.block.Engine;
import dev.sinew.crowd.block.SingleBlock;
import dev.sinew.crowd.lanes.LaneEngine;
import dev.sinew.motion.BlendSpace;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.RigDriver;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Many characters of one skeleton and one rig definition, each with its own clip, time, placement, targets and weights.
 * They are updated side by side in SIMD lanes where the JVM has those, and one by one where it has not; the poses are the
 * same. Call a crowd and its members from one thread at a time.
 */
public final class Crowd {
    /** Where the JIT compiles vectors of four floats. Elsewhere they may be emulated, which is far slower than none. */
    private static final List<String> FOUR_LANE_CPUS = List.of("amd64", "x86_64", "aarch64");

    private static final Executor NO_HELP = Runnable::run;

    private final RigDefinition definition;
    private final Skeleton skeleton;

    /** The rig that members' rigs are replicas of. */
    private final Rig model;

    private final Engine engine;
    private final String path;
    private final int lanes;
    private final Pose moving;

    /** The blocks of the characters that are updated equally often. Only the last is not full. */
    private record Group(int interval, List<Block> blocks) {}

    private final List<Group> groups = new ArrayList<>();
    private final List<Member> byIndex = new ArrayList<>();
    private final BitSet taken = new BitSet();
    /** Those that members have. Two that shared one would both advance it, perhaps on two threads. */
    private final Set<BlendSpace> blendSpaces = Collections.newSetFromMap(new IdentityHashMap<>());

    private final List<Block> due = new ArrayList<>();
    private final Workers workers = new Workers(this::updateBlock);
    private final PostedPoses posted = new PostedPoses();
    private @Nullable Skin skin;
    private float[] restSkinning = {};
    private float[] skinningMatrices = {};
    private long updates;

    /**
     * An empty crowd.
     *
     * @throws InputException if the definition does not fit the skeleton
     */
    public Crowd(RigDefinition definition, Skeleton skeleton) {
        this(definition, skeleton, List.of());
    }

    /** An empty crowd whose definition's components may name these clips. */
    public Crowd(RigDefinition definition, Skeleton skeleton, List<Clip> clips) {
        this.definition = definition;
        this.skeleton = skeleton;

        moving = new Pose(skeleton);
        model = definition.newRig(skeleton, clips);
        String obstacle = obstacleToLanes();
        lanes = obstacle == null ? LaneEngine.width() : 1;
        engine = obstacle == null ? new LaneEngine(definition, model) : () -> new SingleBlock(skeleton);
        path = obstacle == null ? "SIMD, " + lanes + " characters a step" : "single path: " + obstacle;
    }

    private static @Nullable String obstacleToLanes() {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return "the JVM was started without --add-modules jdk.incubator.vector";
        }
        String mode = System.getProperty("java.vm.info", "");
        if (mode.contains("interpreted") || mode.contains("emulated-client")) {
            return "the JVM's optimising compiler is off";
        }
        int narrowest = FOUR_LANE_CPUS.contains(System.getProperty("os.arch")) ? 4 : 8;
        return LaneEngine.width() < narrowest ? "the CPU's vectors hold fewer than " + narrowest + " floats" : null;
    }

    /** How many characters one instruction works on: 1 on the single path. */
    public int lanes() {
        return lanes;
    }

    /** Which path it runs on and, if that is the single one, why: a line for a log. */
    public String path() {
        return path;
    }

    public int size() {
        return taken.cardinality();
    }

    /** A new character that plays this clip, with a rig of its own from the crowd's definition. */
    public Member join(Clip clip) {
        if (clip.skeleton().jointCount() != skeleton.jointCount()) {
            throw new InputException("clip \"" + clip.name() + "\" is for a skeleton of "
                    + clip.skeleton().jointCount() + " joints, but the crowd's has " + skeleton.jointCount());
        }
        int index = taken.nextClearBit(0);
        Member member = new Member(this, new Actor(new Player(clip), RigDriver.replicate(definition, model), index));
        if (index == byIndex.size()) {
            byIndex.add(member);
        } else {
            byIndex.set(index, member);
        }
        taken.set(index);
        growBuffer();
        System.arraycopy(restSkinning, 0, skinningMatrices, index * restSkinning.length, restSkinning.length);
        seat(member, moving.setToRest(), Arrears.NEW);
        posted.watch(member);
        return member;
    }

    /** Takes a character out, and returns whether it was in this crowd. */
    @SuppressWarnings("NullAway") // The entry of a free index is never read.
    public boolean leave(Member member) {
        if (!member.isIn(this)) {
            return false;
        }
        posted.forget(member);
        changeBlendSpace(member, null);
        unseat(member);
        taken.clear(member.index());
        byIndex.set(member.index(), null);
        return true;
    }

    /** Writes {@link #skinningMatrices} for this skin, now and at each update; null for none. */
    public Crowd skin(@Nullable Skin skin) {
        for (int i = 0; skin != null && i < skin.size(); i++) {
            if (skin.joint(i) < 0 || skin.joint(i) >= skeleton.jointCount()) {
                throw new InputException(
                        "the skin names joint " + skin.joint(i) + ", which the crowd's skeleton lacks");
            }
        }
        this.skin = skin;
        skinningMatrices = new float[0];
        restSkinning = skin == null ? new float[0] : skin.matrices(moving.setToRest(), new float[16 * skin.size()]);
        growBuffer();
        if (skin != null) {
            engine.hire(1);
            groups.forEach(group -> group.blocks.forEach(block -> block.skin(skin, skinningMatrices, 0)));
        }
        return this;
    }

    /**
     * The live buffer of skinning matrices, in model space, ready to upload. A member's start at {@code index() × 16 ×
     * skin.size()}, laid out as {@link Skin#matrices} does. It may have room to spare, and be another array after a character
     * has joined.
     */
    public float[] skinningMatrices() {
        return skinningMatrices;
    }

    /** Advances, samples and solves every character that is due, by {@code dt} seconds, on this thread. */
    public void update(float dt) {
        update(dt, NO_HELP, 1);
    }

    /**
     * {@link #update(float)}, with blocks of characters spread over this thread and {@code threads - 1} tasks on the
     * executor. It returns when all are done. A ground that characters share must bear being asked from several threads.
     * If it throws, the other blocks are still updated, and then the exception is thrown here.
     */
    public void update(float dt, Executor executor, int threads) {
        if (!(dt >= 0 && Float.isFinite(dt))) {
            throw new InputException("dt is " + dt + "; it must be 0 or more seconds");
        }
        if (threads < 1) {
            throw new InputException("threads is " + threads + "; it must be 1 or more");
        }
        due.clear();
        for (int g = 0; g < groups.size(); g++) {
            Group group = groups.get(g);
            for (int b = 0; b < group.blocks.size(); b++) {
                int waited = group.blocks.get(b).owe(dt);
                // Blocks take turns, so that no one update bears all of the distant characters.
                if ((updates + b) % group.interval == 0 || waited >= group.interval) {
                    due.add(group.blocks.get(b));
                }
            }
        }
        updates++;
        engine.hire(Math.min(threads, due.size()));
        try {
            workers.run(due.size(), executor, threads);
        } finally {
            posted.postUpdated();
        }
    }

    private void updateBlock(int number, int worker) {
        Block block = due.get(number);
        block.update(worker);
        if (skin != null) {
            block.skin(skin, skinningMatrices, worker);
        }
    }

    void changeBlendSpace(Member member, @Nullable BlendSpace space) {
        BlendSpace old = member.actor.blendSpace;
        if (space != null && space != old && !blendSpaces.add(space)) {
            throw new InputException("another member has this blend space; give each a copy() of its own");
        }
        if (space != old) {
            blendSpaces.remove(old);
        }
        member.actor.blendSpace = space;
    }

    void changeInterval(Member member, int interval) {
        if (interval != member.interval) {
            Block from = member.seatedBlock();
            Pose pose = from.pose(member.lane, new Pose(skeleton));
            Arrears arrears = from.arrears(member.lane);
            unseat(member);
            member.interval = interval;
            seat(member, pose, arrears);
        }
    }

    private void seat(Member member, Pose pose, Arrears arrears) {
        List<Block> blocks = blocksOf(member.interval);
        if (blocks.isEmpty() || blocks.get(blocks.size() - 1).count() == Block.SIZE) {
            blocks.add(engine.newBlock());
        }
        Block block = blocks.get(blocks.size() - 1);
        member.lane = block.add(member.actor, pose, arrears);
        member.block = block;
    }

    /** The group's last character takes the empty seat, so that its blocks stay full. */
    private void unseat(Member member) {
        List<Block> blocks = blocksOf(member.interval);
        Block last = blocks.get(blocks.size() - 1);
        Member mover = byIndex.get(last.actor(last.count() - 1).index());
        member.seatedBlock().seat(member.lane, mover.actor, last.pose(mover.lane, moving), last.arrears(mover.lane));
        mover.block = member.block;
        mover.lane = member.lane;
        member.block = null;
        last.dropLast();
        if (last.count() == 0) {
            blocks.remove(blocks.size() - 1);
        }
    }

    private List<Block> blocksOf(int interval) {
        for (Group group : groups) {
            if (group.interval == interval) {
                return group.blocks;
            }
        }
        groups.add(new Group(interval, new ArrayList<>()));
        return groups.get(groups.size() - 1).blocks;
    }

    private void growBuffer() {
        int needed = skin == null ? 0 : Math.multiplyExact(byIndex.size(), 16 * skin.size());
        if (needed > skinningMatrices.length) {
            skinningMatrices = Arrays.copyOf(skinningMatrices, Math.max(needed, skinningMatrices.length / 2 * 3));
        }
    }
}
