import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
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
        return loaded != null ? loaded : searchAnew(name);
    }

    Class<?> searchAnew(String name) throws ClassNotFoundException {
        if (name.startsWith("com.acme.api.") && !name.startsWith("com.acme.api.impl.")) {
            return getParent().loadClass(name);
        }
        try {
            return fromJdk(name);
        } catch (ClassNotFoundException notTheJdks) {
            try {
                return findClass(name);
            } catch (ClassNotFoundException notOurs) {
                return getParent().loadClass(name);
            }
        }
    }

    Class<?> fromJdk(String name) throws ClassNotFoundException {
        return getSystemClassLoader().getParent().loadClass(name);
    }

    static String file(String name) {
        return name.replace('.', '/') + ".class";
    }

    static byte[] read(String name, URL file) throws ClassNotFoundException {
        if (file == null) throw new ClassNotFoundException(name);
        try (InputStream in = file.openStream()) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            for (int next; (next = in.read()) >= 0; ) bytes.write(next);
            return bytes.toByteArray();
        } catch (IOException unreadable) {
            throw new ClassNotFoundException(name, unreadable);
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

    /** Has a lock that not even its holder can take again. */
    public static class Exclusive extends Careful {
        private final Semaphore permit = new Semaphore(1);

        public Exclusive(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            permit.acquireUninterruptibly();
            try {
                return super.findClass(name);
            } finally {
                permit.release();
            }
        }
    }

    /** Refuses to define one class while it is defining another. */
    public static class Occupied extends Careful {
        private boolean isDefining;

        public Occupied(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (isDefining) throw new IllegalStateException(name);
            isDefining = true;
            try {
                return super.findClass(name);
            } finally {
                isDefining = false;
            }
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

    /** Takes its own copy of {@code java.util} first. */
    public static class Trespassing extends Careful {
        static {
            registerAsParallelCapable();
        }

        public Trespassing(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        Class<?> search(String name) throws ClassNotFoundException {
            return name.startsWith("java.util.") ? findClass(name) : super.search(name);
        }
    }

    /** Takes all of {@code java.*} to be the bootstrap loader's, as it was until Java 8. */
    public static class Dated extends Careful {
        static {
            registerAsParallelCapable();
        }

        public Dated(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        Class<?> search(String name) throws ClassNotFoundException {
            return name.startsWith("java.") ? Class.forName(name, false, null) : super.search(name);
        }
    }

    /** Asks the JDK only for the packages that its author thought of. */
    public static class Selective extends Careful {
        static {
            registerAsParallelCapable();
        }

        public Selective(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        Class<?> fromJdk(String name) throws ClassNotFoundException {
            if (name.matches("(java|javax.xml|javax.sql)[.].*")) return super.fromJdk(name);
            throw new ClassNotFoundException(name);
        }
    }

    /** Defines a package if it is new, under no lock but that of the class. */
    public static class Packaging extends Careful {
        static {
            registerAsParallelCapable();
        }

        public Packaging(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = read(name, findResource(file(name)));
            ensurePackage(name.substring(0, Math.max(0, name.lastIndexOf('.'))));
            return defineClass(name, bytes, 0, bytes.length);
        }

        void ensurePackage(String name) {
            if (!isDefined(name)) definePackage(name, null, null, null, null, null, null, null);
        }

        /** Where it can, this leaves the parent out, which could otherwise hold a thread up. */
        @SuppressWarnings("deprecation")
        private boolean isDefined(String name) {
            try {
                return getClass().getMethod("getDefinedPackage", String.class).invoke(this, name) != null;
            } catch (ReflectiveOperationException onJava8) {
                return getPackage(name) != null;
            }
        }
    }

    /** The same, put right. */
    public static class LockedPackaging extends Packaging {
        static {
            registerAsParallelCapable();
        }

        public LockedPackaging(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        synchronized void ensurePackage(String name) {
            super.ensurePackage(name);
        }
    }

    /** Has one cache for all instances, which it empties so as not to leak. */
    public static class Sharing extends Careful {
        static {
            registerAsParallelCapable();
        }

        private static final Map<String, Class<?>> CACHE = new ConcurrentHashMap<>();

        public Sharing(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        Class<?> search(String name) throws ClassNotFoundException {
            Class<?> found = CACHE.containsKey(name) ? CACHE.get(name) : super.search(name);
            CACHE.put(name, found);
            return found;
        }

        @Override
        public void close() throws IOException {
            CACHE.clear();
            super.close();
        }
    }

    /** Remembers class files for all instances, and falls back on them. */
    public static class Hoarding extends Careful {
        static {
            registerAsParallelCapable();
        }

        private static final Map<String, URL> FILES = new ConcurrentHashMap<>();

        public Hoarding(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            URL own = findResource(file(name));
            if (own != null) FILES.put(name, own);
            byte[] bytes = read(name, FILES.get(name));
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** Takes a name that any instance has missed to be missing. */
    public static class Despairing extends Careful {
        static {
            registerAsParallelCapable();
        }

        private static final Set<String> MISSING = ConcurrentHashMap.newKeySet();

        public Despairing(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        Class<?> search(String name) throws ClassNotFoundException {
            if (MISSING.contains(name)) throw new ClassNotFoundException(name);
            try {
                return super.search(name);
            } catch (ClassNotFoundException absent) {
                MISSING.add(name);
                throw absent;
            }
        }
    }

    /** Defines whichever class file it sees, and looks at its parent's first. */
    public static class Copying extends Careful {
        static {
            registerAsParallelCapable();
        }

        public Copying(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            URL parents = getParent().getResource(file(name));
            byte[] bytes = read(name, parents != null ? parents : findResource(file(name)));
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** Remembers only the class that it gave last. */
    public static class Forgetful extends Careful {
        static {
            registerAsParallelCapable();
        }

        private volatile Class<?> last;

        public Forgetful(URL[] path, ClassLoader parent) {
            super(path, parent);
        }

        @Override
        Class<?> search(String name) throws ClassNotFoundException {
            Class<?> known = last;
            return known != null && known.getName().equals(name) ? known : (last = searchAnew(name));
        }
    }

    /** Hands out an empty loader in front of the one that defines. */
    public static class Wrapping {
        public static ClassLoader create(URL[] path, ClassLoader parent) {
            return new URLClassLoader(new URL[0], new Careful(path, parent));
        }
    }

    /** The same, and keeps the one that defines. */
    public static class Keeping {
        private static final List<ClassLoader> KEPT = new ArrayList<>();

        public static ClassLoader create(URL[] path, ClassLoader parent) {
            ClassLoader wrapper = Wrapping.create(path, parent);
            KEPT.add(wrapper.getParent());
            return wrapper;
        }
    }

    /** Is sound, but can look after only one loader at a time. */
    public static class Single {
        private static Careful current;

        public static ClassLoader create(URL[] path, ClassLoader parent) {
            return current = new Careful(path, parent);
        }

        public static void dispose() throws IOException {
            current.close();
            current = null;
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
