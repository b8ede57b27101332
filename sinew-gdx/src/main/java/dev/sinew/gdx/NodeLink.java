package dev.sinew.gdx;

import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.graphics.g3d.model.NodePart;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.ArrayMap;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.SkeletonHints;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Carries poses between an instance's nodes and Sinew, and can undo what it wrote. It never writes a node's translation,
 * rotation or scale, which the engine takes for the rest pose. It writes {@code localTransform}, and marks the node as
 * animated so that the engine keeps that.
 */
final class NodeLink {
    private static final int MATRIX = 16;

    /** By joint. */
    final List<Node> nodes = new ArrayList<>();

    private final float[] found;
    private final float[] foundMatrices;
    private final float[] writtenMatrices;
    private final boolean[] written;
    private final boolean[] wasAnimated;
    private final boolean[] aboveChange;
    private final MatrixSplitter splitter = new MatrixSplitter();
    private final Vector3f translation = new Vector3f();
    private final Vector3f scale = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();

    NodeLink(ModelInstance instance) {
        collect(instance.nodes);
        found = new float[nodes.size() * Pose.STRIDE];
        foundMatrices = new float[nodes.size() * MATRIX];
        writtenMatrices = new float[foundMatrices.length];
        written = new boolean[nodes.size()];
        wasAnimated = new boolean[nodes.size()];
        aboveChange = new boolean[nodes.size()];
    }

    /** A node that does not inherit its parent's transform is a root. */
    Skeleton skeleton() {
        Skeleton.Builder builder = Skeleton.builder();
        BitSet skinned = new BitSet();
        for (Node node : nodes) {
            readRest(node);
            int parent = node.inheritTransform ? nodes.indexOf(node.getParent()) : Skeleton.NONE;
            builder.add(node.id == null ? "" : node.id, parent, translation, rotation, scale);
        }
        skins().forEach(skin -> IntStream.range(0, skin.size()).map(skin::joint).forEach(skinned::set));
        return builder.build().withHints(SkeletonHints.NONE.withSkinned(skinned));
    }

    /** The bones of all parts as one skin, since loaders split a skin into parts of a few bones each. */
    List<Skin> skins() {
        Map<Integer, Matrix4f> inverseBinds = new TreeMap<>();
        for (Node node : nodes) {
            for (NodePart part : node.parts) {
                ArrayMap<Node, Matrix4> bones = part.invBoneBindTransforms;
                for (int i = 0; bones != null && i < bones.size; i++) {
                    inverseBinds.putIfAbsent(
                            nodes.indexOf(bones.getKeyAt(i)), Convert.toJoml(bones.getValueAt(i), new Matrix4f()));
                }
            }
        }
        inverseBinds.remove(Skeleton.NONE);
        int[] joints =
                inverseBinds.keySet().stream().mapToInt(Integer::intValue).toArray();
        return joints.length == 0 ? List.of() : List.of(new Skin(joints, List.copyOf(inverseBinds.values())));
    }

    void read(Pose dest) {
        for (int joint = 0; joint < written.length; joint++) {
            Node node = nodes.get(joint);
            readRest(node);
            if (node.isAnimated) {
                splitter.split(node.localTransform, translation, rotation, scale);
            }
            dest.setTranslation(joint, translation).setRotation(joint, rotation).setScale(joint, scale);
        }
        System.arraycopy(dest.locals(), 0, found, 0, found.length);
    }

    void write(Pose solved) {
        float[] v = solved.locals();
        Arrays.fill(aboveChange, false);
        for (int joint = written.length - 1; joint >= 0; joint--) {
            Node node = nodes.get(joint);
            int at = joint * Pose.STRIDE, parent = solved.skeleton().parent(joint);
            boolean changed = !Arrays.equals(v, at, at + Pose.STRIDE, found, at, at + Pose.STRIDE);
            if (parent != Skeleton.NONE) {
                aboveChange[parent] |= changed || aboveChange[joint];
            }
            // The engine blends rotations without normalising them. The shear that leaves would move a solved tip.
            written[joint] = changed || (aboveChange[joint] && node.isAnimated);
            if (written[joint]) {
                wasAnimated[joint] = node.isAnimated;
                System.arraycopy(node.localTransform.val, 0, foundMatrices, joint * MATRIX, MATRIX);
                int t = at + Pose.TRANSLATION, r = at + Pose.ROTATION, s = at + Pose.SCALE;
                node.localTransform.set(
                        v[t], v[t + 1], v[t + 2], v[r], v[r + 1], v[r + 2], v[r + 3], v[s], v[s + 1], v[s + 2]);
                node.isAnimated = true;
                System.arraycopy(node.localTransform.val, 0, writtenMatrices, joint * MATRIX, MATRIX);
            }
        }
    }

    /** Puts back what {@link #write} replaced, except where an animation has set something else since. */
    void undo() {
        for (int joint = 0; joint < written.length; joint++) {
            Node node = nodes.get(joint);
            int at = joint * MATRIX;
            if (written[joint]
                    && node.isAnimated
                    && Arrays.equals(node.localTransform.val, 0, MATRIX, writtenMatrices, at, at + MATRIX)) {
                System.arraycopy(foundMatrices, at, node.localTransform.val, 0, MATRIX);
                node.isAnimated = wasAnimated[joint];
            }
            written[joint] = false;
        }
    }

    private void collect(Iterable<Node> siblings) {
        for (Node node : siblings) {
            nodes.add(node);
            collect(node.getChildren());
        }
    }

    private void readRest(Node node) {
        Convert.toJoml(node.translation, translation);
        Convert.toJoml(node.rotation, rotation);
        Convert.toJoml(node.scale, scale);
    }
}
