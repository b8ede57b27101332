package dev.sinew.interaction;

import dev.sinew.hand.HandShape;
import dev.sinew.hand.Solid;
import dev.sinew.rig.Form;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Scope;
import dev.sinew.rig.Value;
import dev.sinew.rig.definition.PlainData;
import dev.sinew.rig.definition.RigSchema;
import java.util.Map;
import org.joml.Vector3fc;

/** A {@link Grip} as it stands in a rig file. */
final class GripForm implements Form<Grip> {
    static final GripForm INSTANCE = new GripForm();

    private static final Form<HandShape> SHAPE = Forms.choice(HandShape.class);
    private static final Form<Grip.Contact> CONTACT = Forms.choice(Grip.Contact.class);
    private static final Map<String, Object> FIELDS = PlainData.object(
            "position", Forms.vector().schema(),
            "palm", Forms.direction().schema(),
            "fingers", Forms.direction().schema(),
            "shape", SHAPE.schema(),
            "solid", Solid.FORM.schema(),
            "solidRotation", Forms.rotation().schema(),
            "contact", CONTACT.schema());

    private GripForm() {}

    @Override
    public Grip read(Value value, Scope scope) {
        value.allowOnly(FIELDS.keySet());
        Grip usual = Grip.DEFAULT;
        Vector3fc position = field(value.get("position"), Forms.vector(), scope, usual.position);
        Vector3fc palm = field(value.get("palm"), Forms.direction(), scope, usual.palm);
        Vector3fc fingers = field(value.get("fingers"), Forms.direction(), scope, usual.fingers);
        Grip grip = Grip.at(position.x(), position.y(), position.z())
                .palm(palm.x(), palm.y(), palm.z())
                .fingers(fingers.x(), fingers.y(), fingers.z())
                .shape(field(value.get("shape"), SHAPE, scope, usual.shape))
                .contact(field(value.get("contact"), CONTACT, scope, usual.contact));
        Value solid = value.get("solid"), rotation = value.get("solidRotation");
        if (solid.isPresent()) {
            return grip.solid(
                    Solid.FORM.read(solid, scope), field(rotation, Forms.rotation(), scope, usual.solidRotation));
        }
        if (rotation.isPresent()) {
            throw rotation.error("the grip has no \"solid\" to turn");
        }
        return grip;
    }

    private static <T> T field(Value value, Form<T> form, Scope scope, T fallback) {
        if (!value.isPresent()) {
            return fallback;
        }
        T read = form.read(value, scope);
        return value.here(() -> form.accept(read));
    }

    @Override
    public Object write(Grip grip, Scope scope) {
        return PlainData.object(
                "position", PlainData.list(grip.position),
                "palm", PlainData.list(grip.palm),
                "fingers", PlainData.list(grip.fingers),
                "shape", SHAPE.write(grip.shape, scope),
                "solid", grip.solid == null ? null : Solid.FORM.write(grip.solid, scope),
                "solidRotation", grip.solidRotation.w() == 1 ? null : PlainData.list(grip.solidRotation),
                "contact", grip.contact == Grip.Contact.PALM ? null : CONTACT.write(grip.contact, scope));
    }

    @Override
    public Map<String, Object> schema() {
        return RigSchema.closedObject(FIELDS);
    }

    @Override
    public Grip accept(Grip grip) {
        return grip.check();
    }
}
