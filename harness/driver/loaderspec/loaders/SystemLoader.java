package loaderspec.loaders;

/** The class that {@code -Djava.system.class.loader} names, for a scenario that declares a system loader. */
public final class SystemLoader extends Loader {
    /** The JVM calls this with the application loader. */
    public SystemLoader(ClassLoader parent) {
        super(parent);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        return isOutsideScenario() ? getParent().loadClass(name) : super.loadClass(name, resolve);
    }

    /**
     * The JVM asks for the main class before the scenario has begun. Java 8 also asks for the types in
     * the descriptors of its own method handles, which no scenario is about.
     */
    private boolean isOutsideScenario() {
        if (slot == null) return true;
        StackTraceElement[] callers = new Throwable().getStackTrace();
        return callers.length > 3 && callers[3].getClassName().equals("sun.invoke.util.BytecodeDescriptor");
    }
}
