package dev.sinew.cli;

/** Small inputs whose right answers are plain. */
final class Samples {
    /** Two unit bones along +X, which turn about Z by 0, 45 and 90 degrees at 0, 0.25 and 0.5 s. */
    static final String ARM = """
            HIERARCHY
            ROOT Upper
            {
              OFFSET 0 0 0
              CHANNELS 3 Zrotation Xrotation Yrotation
              JOINT Lower
              {
                OFFSET 1 0 0
                CHANNELS 3 Zrotation Xrotation Yrotation
                JOINT Hand
                {
                  OFFSET 1 0 0
                  CHANNELS 3 Zrotation Xrotation Yrotation
                  End Site
                  {
                    OFFSET 0.2 0 0
                  }
                }
              }
            }
            MOTION
            Frames: 3
            Frame Time: 0.25
            0 0 0 0 0 0 0 0 0
            45 0 0 0 0 0 0 0 0
            90 0 0 0 0 0 0 0 0
            """;

    /** A rig that holds the mannequin's left hand at (0.25, 1.3, 0.3). */
    static final String REACH = """
            {"components": [{"type": "limb", "tip": "leftHand", "target": [0.25, 1.3, 0.3]}]}""";

    private Samples() {}
}
