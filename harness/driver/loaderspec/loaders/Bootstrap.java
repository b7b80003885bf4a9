package loaderspec.loaders;

/**
 * Asks the bootstrap loader the way {@code ClassLoader.loadClass} does. {@code Class.forName} would
 * differ, because it also makes array classes.
 */
final class Bootstrap extends ClassLoader {
    private static final Bootstrap INSTANCE = new Bootstrap();

    private Bootstrap() {
        super(null);
    }

    /** The bootstrap loader's class of this name, or null. */
    static Class<?> find(String name) {
        // Every loader is asked for this one.
        if (name.equals("java.lang.Object")) return Object.class;
        try {
            return INSTANCE.loadClass(name);
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    @Override
    protected Class<?> findClass(String name) {
        return null;
    }
}
