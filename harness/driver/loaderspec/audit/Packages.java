package loaderspec.audit;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Field;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds a loader's private table of packages. No code of ours runs between {@code getDefinedPackage} and
 * {@code definePackage}, so that table is the only place at which to hold a thread up.
 */
final class Packages {
    private Packages() {}

    /** The table as it is since Java 9, or null if this JVM has none such or does not give it away. */
    @SuppressWarnings("unchecked")
    static ConcurrentHashMap<String, ?> of(ClassLoader loader) {
        try {
            MethodHandle getter =
                trustedLookup().findGetter(ClassLoader.class, "packages", ConcurrentHashMap.class);
            return (ConcurrentHashMap<String, ?>) getter.invoke(loader);
        } catch (Throwable unavailable) {
            return null;
        }
    }

    /** {@code --add-opens} would do too, but would let the audited loader get away with more than elsewhere. */
    private static Lookup trustedLookup() throws ReflectiveOperationException {
        Class<?> type = Class.forName("sun.misc.Unsafe");
        Field instance = type.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Object unsafe = instance.get(null);
        Field lookup = Lookup.class.getDeclaredField("IMPL_LOOKUP");
        Object base = type.getMethod("staticFieldBase", Field.class).invoke(unsafe, lookup);
        Object offset = type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, lookup);
        return (Lookup) type.getMethod("getObject", Object.class, long.class).invoke(unsafe, base, offset);
    }
}
