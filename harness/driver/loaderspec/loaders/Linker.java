package loaderspec.loaders;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** The {@code link} step. Looking up a method handle, even an absent one, links a class and does no more. */
public final class Linker {
    private static final MethodType ANY_TYPE = MethodType.methodType(void.class);

    private Linker() {}

    /** Links a class and returns it. */
    public static Class<?> link(Class<?> target) throws Throwable {
        try {
            MethodHandles.publicLookup().findStatic(target, "an absent method", ANY_TYPE);
        } catch (NoSuchMethodException absent) {
            // Unlike the JDK's own, a throwable from a scenario's loader has no message.
            Throwable cause = absent.getMessage() == null ? absent : absent.getCause();
            if (cause != null && cause.getMessage() == null) throw cause;
        } catch (IllegalAccessException refused) {
            if (refused.getMessage() == null) throw refused;
            throw refused.getCause() == null ? Unsupported.notPublic(target.getName()) : refused.getCause();
        }
        return target;
    }
}
