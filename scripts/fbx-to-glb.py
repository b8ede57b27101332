"""Converts FBX to glTF. Run it in Blender: see "Converting FBX" in docs/formats.md."""
import sys

import bpy

source, result = sys.argv[sys.argv.index("--") + 1:]

bpy.ops.wm.read_factory_settings(use_empty=True)
# By default Blender starts each take one frame late.
bpy.ops.import_scene.fbx(filepath=source, anim_offset=0)

# The importer makes an action "OWNER|TAKE" for each take, but assigns only the first, and the exporter would drop the
# others. It does export tracks, and makes one clip of those that share a name.
for owner in [*bpy.data.objects, *bpy.data.shape_keys]:
    prefix = owner.name + "|"
    for action in bpy.data.actions:
        if owner.animation_data and action.name.startswith(prefix):
            owner.animation_data.action = action
            track = owner.animation_data.nla_tracks.new()
            track.name = action.name[len(prefix):]
            track.strips.new(track.name, 0, action)
            owner.animation_data.action = None

bpy.ops.export_scene.gltf(filepath=result, export_format="GLB")
