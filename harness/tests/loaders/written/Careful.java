import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** A child-first loader with nothing wrong with it, and in its nested classes one fault each. */
public class Careful extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    public Careful(URL[] path, ClassLoader parent) {
        super(path, parent);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            return search(name);
        }
    }

    Class<?> search(String name) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) return loaded;
        if (name.startsWith("com.acme.api.") && !name.startsWith("com.acme.api.impl.")) {
            return getParent().loadClass(name);
        }
        try {
            return getSystemClassLoader().getParent().loadClass(name);
        } catch (ClassNotFoundException notTheJdks) {
            try {
                return findClass(name);
            } catch (ClassNotFoundException notOurs) {
                return getParent().loadClass(name);
            }
        }
    }

    @Override
    public URL getResource(String name) {
        URL own = findResource(name);
        return own != null ? own : super.getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        List<URL> all = Collections.list(findResources(name));
        all.addAll(Collections.list(getParent().getResources(name)));
        return Collections.enumeration(all);
    }

    /** Closes, and then complains. */
    public static class Reluctant extends Careful {
        static {
            registerAsParallelCapable();
        }

        public Reluctant(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        public void close() throws IOException {
            super.close();
            throw new IOException("not now");
        }
    }

    /** Claims to be parallel capable, and takes no lock. */
    public static class Racing extends Careful {
        static {
            registerAsParallelCapable();
        }

        public Racing(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            return search(name);
        }
    }

    /** Has a lock of its own, which the JVM's lock on the loader crosses. */
    public static class Deadlocking extends Careful {
        private final Object lock = new Object();

        public Deadlocking(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        protected Object getClassLoadingLock(String name) {
            return lock;
        }
    }

    /** Takes two locks in an order that depends on the name. */
    public static class Crossing extends Careful {
        static {
            registerAsParallelCapable();
        }

        private final Object[] locks = {new Object(), new Object()};

        public Crossing(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        Class<?> search(String name) throws ClassNotFoundException {
            synchronized (locks[name.hashCode() & 1]) {
                LockSupport.parkNanos(100_000);
                synchronized (locks[~name.hashCode() & 1]) {
                    return super.search(name);
                }
            }
        }
    }

    /** Returns null for a class that it cannot find. */
    public static class Silent extends Careful {
        public Silent(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        Class<?> search(String name) {
            try {
                return super.search(name);
            } catch (ClassNotFoundException absent) {
                return null;
            }
        }
    }

    /** Chooses by the simple name, which no block can say. */
    public static class Whimsical extends Careful {
        public Whimsical(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        Class<?> search(String name) throws ClassNotFoundException {
            return name.contains("$") ? getParent().loadClass(name) : super.search(name);
        }
    }

    /** Stays the context class loader of the thread that made it. */
    public static class Leaking {
        public static ClassLoader create(URL[] path, ClassLoader parent) {
            ClassLoader loader = new Careful(path, parent);
            Thread.currentThread().setContextClassLoader(loader);
            return loader;
        }
    }

    /** The same, put right. */
    public static class Disposing extends Leaking {
        public static void dispose(ClassLoader loader) {
            Thread.currentThread().setContextClassLoader(null);
        }
    }
}
