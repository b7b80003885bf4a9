package loaderspec.driver;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;

/**
 * The {@code link}, {@code new} and {@code call} steps. They use method handles because reflection
 * would load the types of a class's other members.
 */
final class Handles {
    /** The result types of a called method, in the order in which they are tried. */
    private static final Class<?>[] RESULTS = {void.class, Object.class, String.class, int.class, boolean.class};

    private static final MethodHandles.Lookup LOOKUP = MethodHandles.publicLookup();

    /** The types without parameters. The JDK's table of method types holds them only weakly. */
    private static final MethodType[] NULLARY = new MethodType[RESULTS.length];

    static {
        for (int i = 0; i < RESULTS.length; i++) NULLARY[i] = MethodType.methodType(RESULTS[i]);
    }

    private Handles() {}

    /** Looking a method up links its class, even if there is no such method. */
    static void link(Class<?> target) throws Throwable {
        try {
            LOOKUP.findStatic(target, "an absent method", NULLARY[0]);
        } catch (NoSuchMethodException absent) {
            // Unlike the JVM's errors, one that a scenario's loader throws has no message.
            Throwable cause = absent.getCause();
            if (cause != null && cause.getMessage() == null) throw cause;
        } catch (IllegalAccessException refused) {
            if (refused.getCause() != null) throw refused.getCause();
            if (refused.getMessage() == null) throw refused;
            throw notPublic(target.getName());
        }
    }

    /** Instantiates a class that has been initialised. */
    static Object instantiate(Class<?> target) throws Throwable {
        if (Modifier.isAbstract(target.getModifiers())) {
            link(target);
            throw new InstantiationError(target.getName());
        }
        MethodHandle constructor;
        try {
            constructor = LOOKUP.findConstructor(target, NULLARY[0]);
        } catch (NoSuchMethodException absent) {
            throw new NoSuchMethodError(absent.getMessage());
        } catch (IllegalAccessException refused) {
            throw notPublic("the constructor of " + target.getName());
        }
        return (Object) constructor.asType(NULLARY[1]).invokeExact();
    }

    /**
     * Calls a static method of a class that has been initialised. A failed lookup is slow, so the result
     * types whose bits are not set in {@code declared} are tried last.
     */
    static Object call(Class<?> target, String name, Object[] arguments, int declared) throws Throwable {
        for (int attempt = 0; attempt < 2 * RESULTS.length; attempt++) {
            int result = attempt % RESULTS.length;
            if ((declared >> result & 1) == attempt / RESULTS.length) continue;
            MethodHandle method = findStatic(target, name, type(result, arguments.length));
            if (method != null) return invoke(method, RESULTS[result], arguments);
        }
        throw new NoSuchMethodError(name);
    }

    private static MethodType type(int result, int parameters) {
        if (parameters == 0) return NULLARY[result];
        return MethodType.genericMethodType(parameters).changeReturnType(RESULTS[result]);
    }

    private static MethodHandle findStatic(Class<?> target, String name, MethodType type) throws Unsupported {
        try {
            return LOOKUP.findStatic(target, name, type);
        } catch (NoSuchMethodException absent) {
            return null;
        } catch (IllegalAccessException refused) {
            Throwable cause = refused.getCause();
            boolean notStatic = cause != null && cause.getClass() == IncompatibleClassChangeError.class;
            if (notStatic) return null;
            throw notPublic(target.getName() + "." + name);
        }
    }

    /** An exact invocation needs no adapters, which take a cold JVM long to make. */
    private static Object invoke(MethodHandle method, Class<?> result, Object[] arguments) throws Throwable {
        MethodHandle bound = arguments.length == 0 ? method : MethodHandles.insertArguments(method, 0, arguments);
        if (result == Object.class) return (Object) bound.invokeExact();
        if (result == String.class) return (String) bound.invokeExact();
        if (result == int.class) return Primitive.of((int) bound.invokeExact());
        if (result == boolean.class) return Primitive.of((boolean) bound.invokeExact());
        bound.invokeExact();
        return Primitive.VOID;
    }

    private static Unsupported notPublic(String what) {
        return new Unsupported("a step on " + what + ", which is not public");
    }
}
