package dev.sinew.io.fbx.container;

import dev.sinew.InputException;
import dev.sinew.io.format.Encoded;
import dev.sinew.io.format.Text;
import java.nio.charset.StandardCharsets;

/**
 * A whole file.
 *
 * @param version as 7400 for FBX 7.4
 * @param root has the records of the top level as its children
 * @param footerId the 16 bytes after a binary file's records, which go with its {@code FileId} and {@code CreationTime};
 *     empty if it has none
 */
@SuppressWarnings("ArrayRecordComponent") // Only read.
public record Container(int version, Node root, boolean isText, byte[] footerId) {
    /** What to do about a file that is cut short or damaged. */
    static final String MEND = "Copy or export the file again.";

    private static final int OLDEST = 7000;

    /** Whether a file that starts with these bytes is FBX. */
    public static boolean recognises(byte[] head) {
        return BinaryParser.recognises(head) || new String(head, StandardCharsets.ISO_8859_1).contains("; FBX ");
    }

    /** Binary or text. The result refers to {@code bytes}, which must not change. */
    public static Container parse(byte[] bytes) {
        return BinaryParser.recognises(bytes)
                ? new BinaryParser(bytes).parse()
                : new TextParser(Text.narrow(bytes)).parse();
    }

    /** The same records with the types, and the form of names, that a binary file has. */
    public Container asBinary() {
        return isText ? new Container(version, BinaryTypes.of(root), false, footerId) : this;
    }

    public Container withRoot(Node other) {
        return new Container(version, other, isText, footerId);
    }

    /** As a binary file. */
    public Encoded encode() {
        return BinaryWriter.write(asBinary());
    }

    static void checkVersion(long version) {
        if (version < OLDEST) {
            throw new InputException("this is FBX " + version / 1000 + "." + version % 1000 / 100
                    + ", and Sinew reads 7.0 and later. Export it again as FBX 2011 or newer, or convert it with"
                    + " Autodesk's FBX Converter.");
        }
    }
}
