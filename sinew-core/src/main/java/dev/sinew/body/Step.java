package dev.sinew.body;

/** One part of a full-body solve; see {@link Steps}. */
public enum Step {
    /** Effectors that their own limbs cannot reach drag the body. It may move any joint. */
    PULL,
    HIPS,
    SPINE,
    /** The neck and the head. */
    HEAD,
    /** The clavicle. */
    LEFT_SHOULDER,
    /** The upper arm, the elbow and the wrist. */
    LEFT_ARM,
    /** The fingers. */
    LEFT_HAND,
    /** The thigh, the knee and the ankle. */
    LEFT_LEG,
    /** The toes. */
    LEFT_FOOT,
    RIGHT_SHOULDER,
    RIGHT_ARM,
    RIGHT_HAND,
    RIGHT_LEG,
    RIGHT_FOOT,
    /** Keeps the hands, feet, fingers and toes whose own steps run above the floor. */
    FLOOR_CONTACT,
    /** Hands the twist that the solve gave wrists and ankles to twist bones. */
    ROLL,
    /** Lets limbs, spine and neck change their length. */
    STRETCH
}
