package loaderspec.driver;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import loaderspec.loaders.Ending;
import loaderspec.loaders.Linker;
import loaderspec.loaders.Unsupported;

/**
 * The {@code new} and {@code call} steps. They use method handles because reflection
 * would load the types of a class's other members.
 */
final class Handles {
    /** The result types of a called method, in the order in which they are tried. */
    private static final Class<?>[] RESULTS = {
        void.class, Object.class, String.class, int.class, boolean.class,
    };

    private static final MethodHandles.Lookup LOOKUP = MethodHandles.publicLookup();

    /** The types without parameters. The JDK's table of method types holds them only weakly. */
    private static final MethodType[] NULLARY = new MethodType[RESULTS.length];

    static {
        for (int i = 0; i < RESULTS.length; i++) NULLARY[i] = MethodType.methodType(RESULTS[i]);
    }

    private Handles() {}

    /** Instantiates a class that has been initialised. */
    static Object instantiate(Class<?> target) throws Throwable {
        if (Modifier.isAbstract(target.getModifiers())) {
            Linker.link(target);
            throw new InstantiationError(target.getName());
        }
        MethodHandle constructor;
        try {
            constructor = LOOKUP.findConstructor(target, NULLARY[0]);
        } catch (NoSuchMethodException absent) {
            throw new NoSuchMethodError(absent.getMessage());
        } catch (IllegalAccessException refused) {
            throw Unsupported.notPublic("the constructor of " + target.getName());
        }
        return (Object) constructor.asType(NULLARY[1]).invokeExact();
    }

    /**
     * Calls a static method of a class that has been initialised. A failed lookup is slow, so the result
     * types whose bits are not set in {@code declared} are tried last.
     */
    static Ending call(Class<?> target, String name, Object[] arguments, int declared) throws Throwable {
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
            throw Unsupported.notPublic(target.getName() + "." + name);
        }
    }

    /** An exact invocation needs no adapters, which take a cold JVM long to make. */
    private static Ending invoke(MethodHandle method, Class<?> result, Object[] arguments) throws Throwable {
        MethodHandle bound =
            arguments.length == 0 ? method : MethodHandles.insertArguments(method, 0, arguments);
        if (result == Object.class) return Ending.of((Object) bound.invokeExact());
        if (result == String.class) return Ending.of((String) bound.invokeExact());
        if (result == int.class) return Ending.of((int) bound.invokeExact());
        if (result == boolean.class) return Ending.of((boolean) bound.invokeExact());
        bound.invokeExact();
        return Ending.OK;
    }
}
