package dev.sinew.humanoid;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** What a word in a joint's name can mean, with the words that mean it. Two words may be run together. */
enum Part {
    UNKNOWN(""),
    HIPS("hips hip pelvis cog センター 腰"),
    SPINE("spine chest torso abdomen waist lowerback upperback thorax 上半身"),
    NECK("neck lowerneck upperneck 首"),
    HEAD("head skull 頭"),
    EYE("eye eyeball 目"),
    JAW("jaw mjaw chin あご 顎"),
    CLAVICLE("clavicle collar collarbone clav scapula"),
    /** The clavicle or the upper arm. */
    SHOULDER("shoulder shldr 肩"),
    /** The upper arm, unless there is a better one. */
    ARM("arm 腕"),
    UPPER_ARM("upperarm uparm armupper armup humerus bicep"),
    LOWER_ARM("forearm lowerarm lowarm loarm armlower elbow radius ひじ 肘"),
    WRIST("wrist 手首"),
    HAND("hand"),
    /** The thigh or the shin. */
    LEG("leg 足"),
    UPPER_LEG("thigh upleg upperleg legupper legup femur"),
    LOWER_LEG("shin calf knee lowerleg lowleg loleg leglower foreleg tibia ひざ 膝"),
    ANKLE("ankle 足首"),
    FOOT("foot"),
    TOES("toe toes toebase ball forefoot つま先 足先"),
    PALM("palm metacarpal carpal inhand fingerbase"),
    /** Some finger; rigs number them in ways that contradict each other. */
    FINGER("finger fingers"),
    THUMB("thumb 親指"),
    INDEX("index pointer 人指 人差指"),
    MIDDLE("middle mid 中指"),
    RING("ring 薬指"),
    LITTLE("pinky pinkie little 小指");

    private static final Map<String, Part> BY_WORD = new HashMap<>();

    static {
        for (Part part : values()) {
            Pattern.compile(" ").splitAsStream(part.words).forEach(word -> BY_WORD.put(word, part));
        }
    }

    private final String words;

    Part(String words) {
        this.words = words;
    }

    static Part of(String word) {
        return BY_WORD.getOrDefault(word, UNKNOWN);
    }

    boolean isNamedFinger() {
        return compareTo(THUMB) >= 0;
    }

    /** Of several words in a name the most telling counts: "Back_Leg_Foot" is a foot, "HandIndex" a finger. */
    int weight() {
        return switch (this) {
            case UNKNOWN -> 0;
            case ARM, LEG -> 1;
            case FINGER -> 3;
            default -> isNamedFinger() ? 4 : 2;
        };
    }
}
