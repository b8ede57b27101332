package dev.sinew.rig;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What the statement of a setting says, as against its value. It is immutable, and the components of a kind share it.
 *
 * @param path the names from the component down to here, joined by dots
 * @param rule the default and the values that are allowed, in a form that depends on the kind of setting
 */
record Description(
        String name, String path, String help, @Nullable Object rule) {
    /** For each kind of component, by path. A rule may refer to the component that stated it, so it is held weakly. */
    private static final ClassValue<Map<String, WeakReference<Description>>> KNOWN = new ClassValue<>() {
        @Override
        protected Map<String, WeakReference<Description>> computeValue(Class<?> kind) {
            return new ConcurrentHashMap<>();
        }
    };

    /** The description that another component of the owner's kind has, if that is equal; else a new one. */
    static Description of(Component<?> owner, String parentPath, String name, String help, @Nullable Object rule) {
        Description stated = new Description(name, parentPath.isEmpty() ? name : parentPath + "." + name, help, rule);
        Map<String, WeakReference<Description>> known = KNOWN.get(owner.getClass());
        WeakReference<Description> reference = known.get(stated.path);
        Description shared = reference == null ? null : reference.get();
        if (shared == null) {
            known.put(stated.path, new WeakReference<>(stated));
        }
        return shared != null && shared.equals(stated) ? shared : stated;
    }
}
