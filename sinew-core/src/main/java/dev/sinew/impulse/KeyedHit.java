package dev.sinew.impulse;

import dev.sinew.math.Trig;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Form;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Scope;
import dev.sinew.rig.Value;
import dev.sinew.rig.definition.PlainData;
import dev.sinew.rig.definition.RigSchema;
import java.util.Map;
import org.joml.Vector3fc;

/** A blow at a time of the rig's clock, as a rig file lists it. {@code push} is in the world, and {@code climb} in radians. */
record KeyedHit(float time, Bone bone, Vector3fc push, float climb) {
    private static final Map<String, Object> FIELDS = PlainData.object(
            "time", PlainData.object("type", "number"),
            "bone", Forms.bone().schema(),
            "push", Forms.vector().schema(),
            "climb", PlainData.object("type", "number"));

    static final Form<KeyedHit> FORM = new Form<>() {
        @Override
        public KeyedHit read(Value value, Scope scope) {
            Value climb = value.allowOnly(FIELDS.keySet()).get("climb");
            return new KeyedHit(
                    value.get("time").number(),
                    Forms.bone().read(value.get("bone"), scope),
                    value.get("push").vector(),
                    climb.isPresent() ? Trig.radians(climb.number()) : 0);
        }

        @Override
        public Object write(KeyedHit hit, Scope scope) {
            return PlainData.object(
                    "time", PlainData.number(hit.time),
                    "bone", Forms.bone().write(hit.bone, scope),
                    "push", PlainData.list(hit.push),
                    "climb", hit.climb == 0 ? null : PlainData.number(PlainData.shortestDegrees(hit.climb)));
        }

        @Override
        public Map<String, Object> schema() {
            return RigSchema.closedObject(FIELDS, "time", "bone", "push");
        }
    };
}
