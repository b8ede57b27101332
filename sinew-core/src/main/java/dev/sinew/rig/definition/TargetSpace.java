package dev.sinew.rig.definition;

import dev.sinew.rig.Form;
import dev.sinew.rig.Forms;

/** The "space" of a target that has no parent. */
public enum TargetSpace {
    WORLD,
    CHARACTER,
    TRAVEL;

    public static final Form<TargetSpace> FORM = Forms.choice(TargetSpace.class);
}
