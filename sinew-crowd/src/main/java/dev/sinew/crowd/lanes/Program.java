package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Rows.ROW;
import static dev.sinew.crowd.lanes.Rows.STEP;
import static dev.sinew.crowd.lanes.Rows.load;

import dev.sinew.crowd.lanes.Rows.Quat;
import dev.sinew.crowd.lanes.Rows.Vec;
import java.util.ArrayList;
import java.util.List;
import jdk.incubator.vector.FloatVector;

/**
 * A list of operations on the rows of {@link Registers}. Each method adds one and returns the rows of its result; {@link
 * #run} does them all.
 */
final class Program {
    final Registers registers;
    private final List<Step> steps = new ArrayList<>();

    Program(Registers registers) {
        this.registers = registers;
    }

    void run() {
        for (int i = 0; i < steps.size(); i++) {
            Step.take(steps.get(i));
        }
    }

    int constant(float value) {
        return registers.constant(value);
    }

    private int row() {
        return registers.temporary(1);
    }

    int add(int a, int b) {
        int out = row();
        steps.add(() -> {
            float[] r = registers.values;
            for (int i = 0; i < ROW; i += STEP) {
                load(r, a + i).add(load(r, b + i)).intoArray(r, out + i);
            }
        });
        return out;
    }

    int sub(int a, int b) {
        int out = row();
        steps.add(() -> {
            float[] r = registers.values;
            for (int i = 0; i < ROW; i += STEP) {
                load(r, a + i).sub(load(r, b + i)).intoArray(r, out + i);
            }
        });
        return out;
    }

    int mul(int a, int b) {
        int out = row();
        steps.add(() -> {
            float[] r = registers.values;
            for (int i = 0; i < ROW; i += STEP) {
                load(r, a + i).mul(load(r, b + i)).intoArray(r, out + i);
            }
        });
        return out;
    }

    int div(int a, int b) {
        int out = row();
        steps.add(() -> {
            float[] r = registers.values;
            for (int i = 0; i < ROW; i += STEP) {
                load(r, a + i).div(load(r, b + i)).intoArray(r, out + i);
            }
        });
        return out;
    }

    int sqrt(int a) {
        int out = row();
        steps.add(() -> {
            float[] r = registers.values;
            for (int i = 0; i < ROW; i += STEP) {
                load(r, a + i).sqrt().intoArray(r, out + i);
            }
        });
        return out;
    }

    int abs(int a) {
        int out = row();
        steps.add(() -> {
            float[] r = registers.values;
            for (int i = 0; i < ROW; i += STEP) {
                load(r, a + i).abs().intoArray(r, out + i);
            }
        });
        return out;
    }

    /** a × b + c. */
    int mulAdd(int a, int b, int c) {
        int out = row();
        steps.add(() -> {
            float[] r = registers.values;
            for (int i = 0; i < ROW; i += STEP) {
                load(r, a + i).mul(load(r, b + i)).add(load(r, c + i)).intoArray(r, out + i);
            }
        });
        return out;
    }

    /** {@code a < b ? then : otherwise}, so {@code otherwise} for NaN. */
    int ifLess(int a, int b, int then, int otherwise) {
        int out = row();
        steps.add(() -> {
            float[] r = registers.values;
            for (int i = 0; i < ROW; i += STEP) {
                load(r, otherwise + i)
                        .blend(load(r, then + i), load(r, a + i).lt(load(r, b + i)))
                        .intoArray(r, out + i);
            }
        });
        return out;
    }

    /** (x + y) + z, of the products. */
    int dot(Vec a, Vec b) {
        int out = row();
        steps.add(() -> {
            float[] r = registers.values;
            for (int i = 0; i < ROW; i += STEP) {
                load(r, a.x() + i)
                        .mul(load(r, b.x() + i))
                        .add(load(r, a.y() + i).mul(load(r, b.y() + i)))
                        .add(load(r, a.z() + i).mul(load(r, b.z() + i)))
                        .intoArray(r, out + i);
            }
        });
        return out;
    }

    Vec add(Vec a, Vec b) {
        Vec out = Vec.at(registers.temporary(3));
        steps.add(() -> {
            float[] r = registers.values;
            for (int i = 0; i < ROW; i += STEP) {
                load(r, a.x() + i).add(load(r, b.x() + i)).intoArray(r, out.x() + i);
                load(r, a.y() + i).add(load(r, b.y() + i)).intoArray(r, out.y() + i);
                load(r, a.z() + i).add(load(r, b.z() + i)).intoArray(r, out.z() + i);
            }
        });
        return out;
    }

    Vec sub(Vec a, Vec b) {
        Vec out = Vec.at(registers.temporary(3));
        steps.add(() -> {
            float[] r = registers.values;
            for (int i = 0; i < ROW; i += STEP) {
                load(r, a.x() + i).sub(load(r, b.x() + i)).intoArray(r, out.x() + i);
                load(r, a.y() + i).sub(load(r, b.y() + i)).intoArray(r, out.y() + i);
                load(r, a.z() + i).sub(load(r, b.z() + i)).intoArray(r, out.z() + i);
            }
        });
        return out;
    }

    Vec mul(Vec a, Vec b) {
        Vec out = Vec.at(registers.temporary(3));
        steps.add(() -> {
            float[] r = registers.values;
            for (int i = 0; i < ROW; i += STEP) {
                load(r, a.x() + i).mul(load(r, b.x() + i)).intoArray(r, out.x() + i);
                load(r, a.y() + i).mul(load(r, b.y() + i)).intoArray(r, out.y() + i);
                load(r, a.z() + i).mul(load(r, b.z() + i)).intoArray(r, out.z() + i);
            }
        });
        return out;
    }

    Vec cross(Vec a, Vec b) {
        Vec out = Vec.at(registers.temporary(3));
        steps.add(() -> {
            float[] r = registers.values;
            for (int i = 0; i < ROW; i += STEP) {
                FloatVector ax = load(r, a.x() + i), ay = load(r, a.y() + i), az = load(r, a.z() + i);
                FloatVector bx = load(r, b.x() + i), by = load(r, b.y() + i), bz = load(r, b.z() + i);
                ay.mul(bz).sub(az.mul(by)).intoArray(r, out.x() + i);
                az.mul(bx).sub(ax.mul(bz)).intoArray(r, out.y() + i);
                ax.mul(by).sub(ay.mul(bx)).intoArray(r, out.z() + i);
            }
        });
        return out;
    }

    /** As {@code Rotations.rotate}. */
    Vec rotate(Quat q, Vec v) {
        Vec out = Vec.at(registers.temporary(3));
        steps.add(() -> {
            float[] r = registers.values;
            for (int i = 0; i < ROW; i += STEP) {
                FloatVector qx = load(r, q.x() + i),
                        qy = load(r, q.y() + i),
                        qz = load(r, q.z() + i),
                        qw = load(r, q.w() + i);
                FloatVector vx = load(r, v.x() + i), vy = load(r, v.y() + i), vz = load(r, v.z() + i);
                FloatVector tx = qy.mul(vz).sub(qz.mul(vy)),
                        ty = qz.mul(vx).sub(qx.mul(vz)),
                        tz = qx.mul(vy).sub(qy.mul(vx));
                tx = tx.add(tx);
                ty = ty.add(ty);
                tz = tz.add(tz);
                vx.add(qw.mul(tx)).add(qy.mul(tz).sub(qz.mul(ty))).intoArray(r, out.x() + i);
                vy.add(qw.mul(ty)).add(qz.mul(tx).sub(qx.mul(tz))).intoArray(r, out.y() + i);
                vz.add(qw.mul(tz)).add(qx.mul(ty).sub(qy.mul(tx))).intoArray(r, out.z() + i);
            }
        });
        return out;
    }

    /** The product, summed in JOML's order. */
    Quat mul(Quat a, Quat b) {
        Quat out = Quat.at(registers.temporary(4));
        steps.add(() -> {
            float[] r = registers.values;
            for (int i = 0; i < ROW; i += STEP) {
                FloatVector ax = load(r, a.x() + i),
                        ay = load(r, a.y() + i),
                        az = load(r, a.z() + i),
                        aw = load(r, a.w() + i);
                FloatVector bx = load(r, b.x() + i),
                        by = load(r, b.y() + i),
                        bz = load(r, b.z() + i),
                        bw = load(r, b.w() + i);
                ay.mul(bz).sub(az.mul(by)).add(ax.mul(bw)).add(aw.mul(bx)).intoArray(r, out.x() + i);
                ay.mul(bw).add(az.mul(bx)).sub(ax.mul(bz)).add(aw.mul(by)).intoArray(r, out.y() + i);
                az.mul(bw).sub(ay.mul(bx)).add(ax.mul(by)).add(aw.mul(bz)).intoArray(r, out.z() + i);
                aw.mul(bw).sub(az.mul(bz).add(ay.mul(by)).add(ax.mul(bx))).intoArray(r, out.w() + i);
            }
        });
        return out;
    }

    /** The product, summed in pairs as the two-bone kernel does. */
    Quat mulInPairs(Quat a, Quat b) {
        Quat out = Quat.at(registers.temporary(4));
        steps.add(() -> {
            float[] r = registers.values;
            for (int i = 0; i < ROW; i += STEP) {
                FloatVector ax = load(r, a.x() + i),
                        ay = load(r, a.y() + i),
                        az = load(r, a.z() + i),
                        aw = load(r, a.w() + i);
                FloatVector bx = load(r, b.x() + i),
                        by = load(r, b.y() + i),
                        bz = load(r, b.z() + i),
                        bw = load(r, b.w() + i);
                aw.mul(bx).add(ax.mul(bw)).add(ay.mul(bz).sub(az.mul(by))).intoArray(r, out.x() + i);
                aw.mul(by).add(ay.mul(bw)).add(az.mul(bx).sub(ax.mul(bz))).intoArray(r, out.y() + i);
                aw.mul(bz).add(az.mul(bw)).add(ax.mul(by).sub(ay.mul(bx))).intoArray(r, out.z() + i);
                aw.mul(bw).sub(ax.mul(bx)).sub(ay.mul(by).add(az.mul(bz))).intoArray(r, out.w() + i);
            }
        });
        return out;
    }

    /** As {@code Rotations.normalize}, but with NaN where that would give up. */
    Quat normalize(Quat q) {
        Quat out = Quat.at(registers.temporary(4));
        steps.add(() -> {
            float[] r = registers.values;
            for (int i = 0; i < ROW; i += STEP) {
                FloatVector qx = load(r, q.x() + i),
                        qy = load(r, q.y() + i),
                        qz = load(r, q.z() + i),
                        qw = load(r, q.w() + i);
                FloatVector squared = qw.mul(qw).add(qz.mul(qz)).add(qy.mul(qy)).add(qx.mul(qx));
                FloatVector scale = FloatVector.broadcast(Rows.SPECIES, 1f)
                        .div(squared.sqrt())
                        .blend(Float.NaN, squared.lt(1e-29f));
                qx.mul(scale).intoArray(r, out.x() + i);
                qy.mul(scale).intoArray(r, out.y() + i);
                qz.mul(scale).intoArray(r, out.z() + i);
                qw.mul(scale).intoArray(r, out.w() + i);
            }
        });
        return out;
    }

    Vec mul(Vec a, int b) {
        return mul(a, new Vec(b, b, b));
    }

    int neg(int a) {
        return mul(a, constant(-1));
    }

    int length(Vec a) {
        return sqrt(dot(a, a));
    }

    Quat conjugate(Quat q) {
        return new Quat(mul(q.axis(), constant(-1)), q.w());
    }

    Quat ifLess(int a, int b, Quat then, Quat otherwise) {
        return new Quat(
                ifLess(a, b, then.x(), otherwise.x()),
                ifLess(a, b, then.y(), otherwise.y()),
                ifLess(a, b, then.z(), otherwise.z()),
                ifLess(a, b, then.w(), otherwise.w()));
    }

    /** A flag that is 1 where {@code flag} is and {@code a < b}, and 0 elsewhere. */
    int andLess(int flag, int a, int b) {
        return ifLess(a, b, flag, constant(0));
    }

    /** The flag, and all three above 0. */
    int andPositive(int flag, Vec v) {
        int zero = constant(0);
        return andLess(andLess(andLess(flag, zero, v.x()), zero, v.y()), zero, v.z());
    }

    /** {@code Pose.pointFromModel}, for the twelve rows of a matrix. */
    Vec pointFromModel(int matrix, Vec point) {
        Vec a = Vec.at(matrix), b = Vec.at(matrix + 3 * ROW), c = Vec.at(matrix + 6 * ROW);
        Vec v = sub(point, Vec.at(matrix + 9 * ROW));
        Vec bc = cross(b, c), av = cross(a, v);
        int determinant = dot(a, bc);
        int scale = ifLess(constant(1e-30f), abs(determinant), div(constant(1), determinant), constant(0));
        return mul(new Vec(dot(v, bc), dot(c, av), neg(dot(b, av))), scale);
    }
}
