package dev.sinew.crowd.simd;

import dev.sinew.crowd.simd.Operation.Kind;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Writes a list of operations as a class, with a local variable for the result of each. */
final class StepWriter {
    private static final Type FLOATS = Type.getType(FloatVector.class), VECTOR = Type.getType(Vector.class);
    private static final Type SPECIES = Type.getType(VectorSpecies.class), MASK = Type.getType(VectorMask.class);
    private static final Type ARRAY = Type.getType(float[].class), WINDOW = Type.getType(Window.class);
    private static final Type STEP = Type.getType(Step.class), CLASS = Type.getType(Class.class);
    private static final Type OBJECT = Type.getType(Object.class);
    private static final int WINDOWS = 1, LANE = 2, FIRST_RESULT = 3;

    /** Equal steps are one class, so the JIT compiles them once for all limbs, threads and crowds. */
    private static final Map<List<Operation>, Step> WRITTEN = new ConcurrentHashMap<>();

    private final MethodVisitor code;
    /** For each window, the variable that holds its array; the next holds its start. */
    private final Map<Integer, Integer> arrays = new HashMap<>();

    private StepWriter(MethodVisitor code) {
        this.code = code;
    }

    static Step stepOf(List<Operation> operations) {
        return WRITTEN.computeIfAbsent(operations, StepWriter::define);
    }

    private static Step define(List<Operation> operations) {
        String parent = STEP.getInternalName();
        ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.visit(Opcodes.V17, Opcodes.ACC_FINAL, parent + "$Written", null, parent, null);
        MethodVisitor constructor = type.visitMethod(0, "<init>", "()V", null, null);
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, parent, "<init>", "()V", false);
        constructor.visitInsn(Opcodes.RETURN);
        constructor.visitMaxs(0, 0);
        new StepWriter(type.visitMethod(0, "run", "([" + WINDOW.getDescriptor() + "I)V", null, null)).write(operations);
        try {
            Class<?> written = MethodHandles.lookup()
                    .defineHiddenClass(type.toByteArray(), true)
                    .lookupClass();
            return written.asSubclass(Step.class).getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("a step of vector code could not be defined", e);
        }
    }

    private void write(List<Operation> operations) {
        for (Operation operation : operations) {
            if (List.of(Kind.LOAD, Kind.BROADCAST, Kind.STORE).contains(operation.kind())) {
                open(operation.window(), FIRST_RESULT + operations.size() + 2 * arrays.size());
            }
        }
        for (int i = 0; i < operations.size(); i++) {
            write(operations.get(i));
            if (operations.get(i).kind() != Kind.STORE) {
                code.visitVarInsn(Opcodes.ASTORE, FIRST_RESULT + i);
            }
        }
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);
    }

    private void open(int window, int variable) {
        if (arrays.putIfAbsent(window, variable) == null) {
            code.visitVarInsn(Opcodes.ALOAD, WINDOWS);
            code.visitLdcInsn(window);
            code.visitInsn(Opcodes.AALOAD);
            code.visitInsn(Opcodes.DUP);
            code.visitFieldInsn(Opcodes.GETFIELD, WINDOW.getInternalName(), "array", ARRAY.getDescriptor());
            code.visitVarInsn(Opcodes.ASTORE, variable);
            code.visitFieldInsn(Opcodes.GETFIELD, WINDOW.getInternalName(), "start", "I");
            code.visitVarInsn(Opcodes.ISTORE, variable + 1);
        }
    }

    private void write(Operation operation) {
        String name = operation.kind().name().toLowerCase(Locale.ROOT);
        switch (operation.kind()) {
            case CONSTANT -> {
                pushSpecies();
                code.visitLdcInsn(Float.intBitsToFloat(operation.number()));
                call(Opcodes.INVOKESTATIC, FLOATS, "broadcast", SPECIES, Type.FLOAT_TYPE);
            }
            case BROADCAST -> {
                pushSpecies();
                pushPlace(operation);
                code.visitInsn(Opcodes.FALOAD);
                call(Opcodes.INVOKESTATIC, FLOATS, "broadcast", SPECIES, Type.FLOAT_TYPE);
            }
            case LOAD -> {
                pushSpecies();
                pushPlace(operation);
                call(Opcodes.INVOKESTATIC, FLOATS, "fromArray", SPECIES, ARRAY, Type.INT_TYPE);
            }
            case STORE -> {
                pushExact(operation, 0);
                pushPlace(operation);
                call(Opcodes.INVOKEVIRTUAL, Type.VOID_TYPE, "intoArray", ARRAY, Type.INT_TYPE);
            }
            case ADD, SUB, MUL, DIV -> {
                pushInputs(operation, 0, 1);
                call(Opcodes.INVOKEVIRTUAL, FLOATS, name, VECTOR);
            }
            case SQRT, ABS -> {
                pushInputs(operation, 0);
                call(Opcodes.INVOKEVIRTUAL, FLOATS, name);
            }
            case IF_LESS -> {
                // otherwise.blend(then, a.lt(b))
                pushInputs(operation, 3, 2);
                pushExact(operation, 0);
                pushExact(operation, 1);
                call(Opcodes.INVOKEVIRTUAL, MASK, "lt", VECTOR);
                call(Opcodes.INVOKEVIRTUAL, FLOATS, "blend", VECTOR, MASK);
            }
        }
    }

    private void pushSpecies() {
        code.visitFieldInsn(Opcodes.GETSTATIC, FLOATS.getInternalName(), "SPECIES_PREFERRED", SPECIES.getDescriptor());
    }

    private void pushInputs(Operation operation, int... order) {
        for (int input : order) {
            code.visitVarInsn(Opcodes.ALOAD, FIRST_RESULT + operation.inputs().get(input));
        }
    }

    /** An input, cast to {@link Step#VECTOR_CLASS}. */
    private void pushExact(Operation operation, int input) {
        code.visitFieldInsn(Opcodes.GETSTATIC, STEP.getInternalName(), "VECTOR_CLASS", CLASS.getDescriptor());
        pushInputs(operation, input);
        code.visitMethodInsn(
                Opcodes.INVOKEVIRTUAL,
                CLASS.getInternalName(),
                "cast",
                Type.getMethodDescriptor(OBJECT, OBJECT),
                false);
        code.visitTypeInsn(Opcodes.CHECKCAST, FLOATS.getInternalName());
    }

    /** The array and the index. */
    private void pushPlace(Operation operation) {
        int variable = Objects.requireNonNull(arrays.get(operation.window()));
        code.visitVarInsn(Opcodes.ALOAD, variable);
        code.visitVarInsn(Opcodes.ILOAD, variable + 1);
        if (operation.kind() != Kind.BROADCAST) {
            code.visitVarInsn(Opcodes.ILOAD, LANE);
            code.visitInsn(Opcodes.IADD);
        }
        code.visitLdcInsn(operation.number());
        code.visitInsn(Opcodes.IADD);
    }

    private void call(int opcode, Type result, String name, Type... arguments) {
        code.visitMethodInsn(
                opcode, FLOATS.getInternalName(), name, Type.getMethodDescriptor(result, arguments), false);
    }
}
