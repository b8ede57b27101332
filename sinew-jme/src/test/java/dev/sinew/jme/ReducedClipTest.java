package dev.sinew.jme;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.SkinningControl;
import com.jme3.anim.tween.action.BlendableAction;
import com.jme3.scene.Spatial;
import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.edit.Edits;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.ModelEditor;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class ReducedClipTest {
    @Test
    void theEnginePlaysAReducedClipWithinItsBound() {
        Model full = Mannequin.model();
        Spatial scene = Scenes.load(ModelEditor.of(Edits.NONE.reduce(0.002f)).edit(full, warning -> {}));
        List<Spatial> animated = new ArrayList<>();
        scene.depthFirstTraversal(node -> {
            if (node.getControl(AnimComposer.class) != null) {
                animated.add(node);
            }
        });
        AnimComposer composer = animated.get(0).getControl(AnimComposer.class);
        var armature = animated.get(0).getControl(SkinningControl.class).getArmature();
        Clip walk = full.clip("walk");
        float leg = Humanoid.detect(full.skeleton()).legLength();
        composer.setCurrentAction("walk");
        KeyTimes frames = SampledClip.fullestKeys(walk);
        for (int frame = 0; frame < frames.count() - 1; frame++) {
            composer.setTime(frames.time(frame));
            ((BlendableAction) composer.getCurrentAction()).setTransitionLength(0);
            composer.update(0);
            armature.update();
            Pose pose = walk.sample(frames.time(frame), new Pose(full.skeleton()));
            for (var joint : armature.getJointList()) {
                var at = joint.getModelTransform().getTranslation();
                assertThat(pose.modelPosition(full.skeleton().joint(joint.getName()), new Vector3f())
                                .distance(at.x, at.y, at.z))
                        .as(joint.getName())
                        .isLessThanOrEqualTo(0.002f * leg);
            }
        }
    }
}
