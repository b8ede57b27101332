package dev.sinew.io.fbx.mesh;

import dev.sinew.io.fbx.container.Node;

/** A layer of a geometry, such as its normals, with a value for each corner, point or polygon, or one for all. */
final class CornerValues {
    static final CornerValues NONE = new CornerValues(0, new float[0], new int[0]);

    /** Floats in a value; 0 if the geometry lacks the layer. */
    final int width;

    private final float[] values;

    /** Where each corner's value starts, or -1 if it has none. */
    private final int[] offsets;

    private CornerValues(int width, float[] values, int[] offsets) {
        this.width = width;
        this.values = values;
        this.offsets = offsets;
    }

    static CornerValues of(Polygons polygons, Node layer, String valuesName, String indicesName, int width) {
        float[] values = layer.array(valuesName).floats();
        if (values.length < width) {
            return NONE;
        }
        for (int i = 0; i < values.length; i++) {
            values[i] = Float.isFinite(values[i]) ? values[i] + 0f : 0;
        }
        boolean indexed = layer.child("ReferenceInformationType").text(0).startsWith("Index")
                && layer.child(indicesName).exists();
        int[] indices = indexed ? layer.array(indicesName).ints() : new int[0];
        String mapping = layer.child("MappingInformationType").text(0);
        boolean byPoint = mapping.equals("ByVertice") || mapping.equals("ByVertex"),
                byPolygon = mapping.equals("ByPolygon"),
                same = mapping.equals("AllSame");
        int[] offsets = new int[polygons.pointOfCorner.length];
        for (int polygon = 0; polygon < polygons.count(); polygon++) {
            for (int corner = polygons.starts[polygon]; corner < polygons.starts[polygon + 1]; corner++) {
                int item = same ? 0 : byPoint ? polygons.pointOfCorner[corner] : byPolygon ? polygon : corner;
                int index = !indexed ? item : item < indices.length ? indices[item] : -1;
                offsets[corner] = index >= 0 && index < values.length / width ? index * width : -1;
            }
        }
        return new CornerValues(width, values, offsets);
    }

    float get(int corner, int component) {
        return offsets[corner] < 0 ? 0 : values[offsets[corner] + component];
    }

    boolean same(int a, int b) {
        for (int i = 0; i < width; i++) {
            if (get(a, i) != get(b, i)) {
                return false;
            }
        }
        return true;
    }

    /** The values of these corners, one after another. */
    float[] gather(int[] corners) {
        float[] all = new float[width * corners.length];
        for (int i = 0; i < corners.length; i++) {
            for (int component = 0; component < width; component++) {
                all[width * i + component] = get(corners[i], component);
            }
        }
        return all;
    }
}
