package dev.sinew.gaze;

import dev.sinew.rig.Bone;
import dev.sinew.rig.Form;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Scope;
import dev.sinew.rig.Target;
import dev.sinew.rig.Value;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What aims in place of a bone: another bone, or a target. Unlike a goal, it has no say in the order of components. */
record Muzzle(@Nullable Bone bone, @Nullable Target target) {
    static final Form<Muzzle> FORM = new Form<>() {
        @Override
        public Muzzle read(Value value, Scope scope) {
            return new Muzzle(null, scope.target(value));
        }

        @Override
        public Object write(Muzzle muzzle, Scope scope) {
            return muzzle.bone != null
                    ? Forms.bone().write(muzzle.bone, scope)
                    : scope.write(Objects.requireNonNull(muzzle.target));
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("$ref", "#/$defs/target");
        }
    };
}
