package dev.sinew.rig.definition;

import dev.sinew.rig.Form;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Target;

/** The "axes" of a target. */
public enum TargetAxes {
    PARENT,
    REFERENCE;

    public static final Form<TargetAxes> FORM = Forms.choice(TargetAxes.class);
    public static final Form<Target.Unit> UNIT = Forms.choice(Target.Unit.class);
}
