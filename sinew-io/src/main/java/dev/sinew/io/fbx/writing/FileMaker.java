package dev.sinew.io.fbx.writing;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.Property;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.io.fbx.container.Container;
import dev.sinew.io.fbx.container.Node;
import dev.sinew.io.fbx.scene.Clock;
import dev.sinew.io.fbx.scene.Document;
import dev.sinew.io.fbx.scene.Locals;
import dev.sinew.io.fbx.scene.NodeTransform;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Encoded;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.function.Consumer;

/** Writes a new file of a whole model: a node for each joint, its meshes, and a take for each clip. */
public final class FileMaker {
    /** FBX 2014, which every program reads. */
    private static final int VERSION = 7400;

    /** The model's numbers are kept, as metres. */
    private static final double CENTIMETRES_PER_UNIT = 100;

    private record Channel(int joint, Property property) {}

    private FileMaker() {}

    public static Encoded write(Contents contents, Consumer<String> warnings) {
        Skeleton skeleton = contents.skeleton();
        if (skeleton.jointCount() == 0) {
            throw new InputException("the skeleton has no joints, so there is nothing to write");
        }
        Document document = new Document(blank(contents.clips()));
        Draft draft = new Draft(document.container());
        List<MeshGroup> groups = MeshGroup.all(contents, warnings);
        NodeWriter nodes = new NodeWriter(draft, skeleton, groups);
        MeshWriter meshes = new MeshWriter(draft, nodes, new MaterialWriter(draft, warnings));
        groups.forEach(meshes::add);
        List<Channel> keyed = keyed(contents.clips());
        for (int i = 0; i < contents.clips().size(); i++) {
            Clip clip = contents.clips().get(i);
            LayerWriter layer = LayerWriter.ofNewTake(draft, document, clip);
            List<Locals> locals = LayerWriter.locals(clip, nodes.rest());
            keyed.forEach(channel -> layer.add(
                    nodes.id(channel.joint), NodeTransform.PLAIN, locals.get(channel.joint), channel.property));
            for (MorphTrack track : contents.morphTracks(i)) {
                Curve weights = Curve.ofNumbers(track.times(), Interpolation.LINEAR, track.weights());
                meshes.channels(track.node(), track.target()).forEach(channel -> layer.addWeights(channel, weights));
            }
        }
        return draft.finish();
    }

    /**
     * Every take keys all that any clip does, since programs leave the rest as the last take had it. There is at least one
     * channel, since a take with no curves would be dropped.
     */
    private static List<Channel> keyed(List<Clip> clips) {
        List<Channel> all = clips.stream()
                .flatMap(clip -> clip.tracks().stream())
                .map(track -> new Channel(track.joint(), track.property()))
                .distinct()
                .toList();
        return all.isEmpty() ? List.of(new Channel(0, Property.TRANSLATION)) : all;
    }

    /** A file with no objects, in Sinew's axes. It has no date, so that a model always gives the same bytes. */
    private static Container blank(List<Clip> clips) {
        Clock clock = new Clock(Clock.USUAL_TICKS, KeyFrames.rate(clips));
        double frames = clips.isEmpty() ? 0 : KeyFrames.frame(clips.get(0).duration(), clock.framesPerSecond());
        Node root = Node.ABSENT.with(
                Node.of("FBXHeaderExtension")
                        .with(
                                Node.of("FBXHeaderVersion", 1003),
                                Node.of("FBXVersion", VERSION),
                                Node.of("EncryptionType", 0),
                                Node.of("Creator", "Sinew")),
                Node.of("GlobalSettings")
                        .with(
                                Node.of("Version", 1000),
                                Records.properties(
                                        Records.integer("UpAxis", 1), Records.integer("UpAxisSign", 1),
                                        Records.integer("FrontAxis", 2), Records.integer("FrontAxisSign", 1),
                                        Records.integer("CoordAxis", 0), Records.integer("CoordAxisSign", 1),
                                        Records.real("UnitScaleFactor", CENTIMETRES_PER_UNIT),
                                                Records.real("OriginalUnitScaleFactor", CENTIMETRES_PER_UNIT),
                                        Records.choice("TimeMode", clock.timeMode()),
                                                Records.real("CustomFrameRate", clock.framesPerSecond()),
                                        Records.time("TimeSpanStart", 0),
                                                Records.time("TimeSpanStop", clock.ticks(frames)))),
                Node.of("Documents")
                        .with(
                                Node.of("Count", 1),
                                Node.of("Document", 1L, "Scene", "Scene").with(Node.of("RootNode", Draft.ROOT))),
                Node.of("References"),
                Node.of("Definitions"),
                Node.of("Objects"),
                Node.of("Connections"));
        return new Container(VERSION, root, false, new byte[0]);
    }
}
