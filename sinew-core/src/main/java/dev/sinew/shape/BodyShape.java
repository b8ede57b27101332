package dev.sinew.shape;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.FootShape;
import dev.sinew.mesh.LazyMesh;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.shape.fit.JointEstimate;
import dev.sinew.shape.fit.MeshFit;
import dev.sinew.shape.parts.ShapeParts;
import dev.sinew.skeleton.Pose;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a humanoid: a capsule for each part of head, trunk and limbs, spheres along the limbs, and the outermost
 * points of the skin, the soles among them. A rig file can hold it, so that a game needs no mesh. Immutable.
 */
public final class BodyShape {
    private final Humanoid body;
    private final boolean fitted;

    /** An estimate is made only when it is needed, since most rigs want just the soles. */
    private volatile @Nullable ShapeParts parts;

    private BodyShape(Humanoid body, @Nullable ShapeParts parts) {
        this.body = body;
        this.parts = parts;
        fitted = parts != null;
    }

    /**
     * Fitted to the mesh of the file that the skeleton was read from, once for all who ask. With no such mesh, or one
     * that cannot be read, it is {@linkplain #estimate estimated}.
     */
    public static BodyShape of(Humanoid body) {
        return LazyMesh.of(body.skeleton())
                .map(mesh -> mesh.derived(
                        List.of(body.joints(), FloatBuffer.wrap(new Pose(body.skeleton()).locals())),
                        BodyShape.class,
                        () -> mesh.readable().map(read -> fit(body, read)).orElseGet(() -> estimate(body))))
                .orElseGet(() -> estimate(body));
    }

    /** Fitted to a mesh of the body's skeleton. Parts that the mesh does not cover are estimated. */
    public static BodyShape fit(Humanoid body, SkinnedMesh mesh) {
        if (!mesh.skeleton().names().equals(body.skeleton().names())) {
            throw new InputException("the mesh was made for another skeleton than this humanoid's");
        }
        return new BodyShape(body, MeshFit.of(body, mesh).orElse(null));
    }

    /** A person's shape round the body's joints. */
    public static BodyShape estimate(Humanoid body) {
        return body.derived(BodyShape.class, own -> new BodyShape(own, null));
    }

    /** The shape that a rig file holds, whose slots the body must have. */
    @Internal
    public static BodyShape of(Humanoid body, ShapeParts parts) {
        return new BodyShape(body, parts);
    }

    public Humanoid humanoid() {
        return body;
    }

    /** False if it is only estimated from the joints. */
    public boolean isFitted() {
        return fitted;
    }

    @Internal
    public ShapeParts parts() {
        ShapeParts known = parts;
        if (known == null) {
            known = JointEstimate.of(body);
            parts = known;
        }
        return known;
    }

    /** The sole of the left or right foot, as long as the mesh's. */
    @Internal
    public FootShape sole(Slot foot) {
        FootShape estimate = FootShape.of(body, foot);
        if (!fitted) {
            return estimate;
        }
        Pose standing = body.referencePose(new Pose(body.skeleton()));
        List<Vector3f> skin = parts().hullsUnder(foot)
                .flatMap(hull -> IntStream.range(0, hull.size())
                        .mapToObj(i -> hull.point(i, new Vector3f()))
                        .map(point -> standing.pointToModel(body.joint(hull.slot), point, point)))
                .toList();
        return skin.isEmpty() ? estimate : estimate.fittedTo(standing, body.up(new Vector3f()), skin);
    }
}
