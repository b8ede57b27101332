package dev.sinew.hand;

import dev.sinew.rig.Bone;
import dev.sinew.rig.Form;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Scope;
import dev.sinew.rig.Value;
import dev.sinew.rig.definition.PlainData;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionfc;

/** The local rotation at which a finger's joint counts as straight, where that is not its rest rotation. */
record StraightJoint(Bone bone, Quaternionfc rotation) {
    static final Form<StraightJoint> FORM = new Form<>() {
        @Override
        public StraightJoint read(Value value, Scope scope) {
            value.allowOnly(List.of("bone", "rotation"));
            return new StraightJoint(
                    Forms.bone().read(value.get("bone"), scope),
                    value.get("rotation").rotation());
        }

        @Override
        public Object write(StraightJoint joint, Scope scope) {
            return PlainData.object(
                    "bone", Forms.bone().write(joint.bone(), scope), "rotation", PlainData.list(joint.rotation()));
        }

        @Override
        public Map<String, Object> schema() {
            return Schemas.allOf(PlainData.object(
                    "bone", Forms.bone().schema(), "rotation", Forms.rotation().schema()));
        }

        @Override
        public StraightJoint accept(StraightJoint joint) {
            return new StraightJoint(joint.bone(), Forms.rotation().accept(joint.rotation()));
        }
    };
}
