package loaderspec.export;

import java.io.IOException;
import loaderspec.loaders.Ending;
import loaderspec.loaders.Items;

/**
 * The superclass of a test's generated stubs, each of which is one {@code invokestatic} or {@code new}:
 *
 * <pre>
 * public class Stub1 extends Stub {
 *     static { Stub.latest = new Stub1(); }
 *     protected Ending run(Items&lt;Object&gt; arguments) {
 *         return Ending.of(p.Main.count(arguments.get(0)));
 *     }
 * }
 * </pre>
 *
 * A stub has a loader of its own, which gives it the step's class. No loader of the scenario is asked.
 */
public abstract class Stub {
    /** Where a stub's initialiser leaves its instance, which spares us reflection. */
    protected static Stub latest;

    /** For the generated subclasses. */
    protected Stub() {}

    /** Runs the instruction. */
    protected abstract Ending run(Items<Object> arguments) throws Throwable;

    static Stub load(String name, Class<?> target) throws IOException, ClassNotFoundException {
        String className = "loaderspec.stubs." + name;
        byte[] bytes = Steps.read("stubs/" + name + ".class");
        Class.forName(className, true, new StubLoader(className, bytes, target));
        Stub stub = latest;
        latest = null;
        return stub;
    }

    /** Whether the stub's own instruction threw, because the class has no such static method. */
    final boolean didNotFit(Throwable thrown) {
        if (!(thrown instanceof IncompatibleClassChangeError)) return false;
        if (thrown instanceof IllegalAccessError) return false;
        StackTraceElement[] frames = thrown.getStackTrace();
        return frames.length > 0 && frames[0].getClassName().equals(getClass().getName());
    }

    private static final class StubLoader extends ClassLoader {
        private final String stubName;
        private final byte[] stub;
        private final Class<?> target;

        StubLoader(String stubName, byte[] stub, Class<?> target) {
            super(Stub.class.getClassLoader());
            this.stubName = stubName;
            this.stub = stub;
            this.target = target;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.equals(target.getName())) return target;
            if (name.equals(stubName)) return defineClass(name, stub, 0, stub.length);
            return super.loadClass(name, resolve);
        }
    }
}
