package loaderspec.loaders;

/**
 * A class loader that does what a scenario declares. It is an ordinary loader, not parallel capable.
 *
 * <p>Exported tests share this package with the driver, so it uses next to nothing of the platform.
 */
public class Loader extends ClassLoader {
    Slot slot;
    Slot parent;
    private final Items<Jar> path = new Items<>();
    private final Items<Source> sources = new Items<>();
    private final Table<Answer> answers = new Table<>();
    private boolean uncached;

    Loader(ClassLoader parent) {
        super(parent);
    }

    /** The JVM's way in. It should come by {@code loadClass(String)}, but some JVMs call this directly. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        slot.askedByJvm(name);
        return request(name);
    }

    /** What {@code loadClass} does. A step calls this, because its request is not the JVM's. */
    public Class<?> request(String name) throws ClassNotFoundException {
        Class<?> found = request(name, null);
        if (found != null || answers.get(name) == Answer.NULL) return found;
        throw new ClassNotFoundException(name);
    }

    /** One request. Between loaders, null stands for "not found", which saves an exception a hop. */
    private Class<?> request(String name, Chain cameThrough) {
        slot.requested(name);
        Answer answer = answers.get(name);
        String wanted = answer == null ? name : answer.obey();
        return wanted == null ? null : search(wanted, new Chain(this, cameThrough));
    }

    private Class<?> search(String name, Chain chain) {
        if (name.startsWith("java.")) return Bootstrap.find(name);
        Class<?> found = uncached ? null : findLoadedClass(name);
        for (int i = 0; found == null && i < sources.size(); i++) {
            Source source = sources.get(i);
            if (!source.admits(name)) continue;
            try {
                found = source.from == null ? searchPath(name) : ask(source.from, name, chain);
            } catch (ClassNotFoundException absent) {
                // On to the next source.
            }
        }
        return found;
    }

    private Class<?> ask(Slot from, String name, Chain chain) throws ClassNotFoundException {
        if (from == Slot.BOOTSTRAP) return Bootstrap.find(name);
        // A child goes on using a parent that the scenario has dropped.
        ClassLoader loader = from == parent ? getParent() : from.loader;
        if (loader == null || chain.contains(loader)) return null;
        return loader instanceof Loader ? ((Loader) loader).request(name, chain) : loader.loadClass(name);
    }

    private Class<?> searchPath(String name) {
        for (int i = 0; i < path.size(); i++) {
            byte[] bytes = path.get(i).read(name);
            if (bytes != null) return define(name, bytes);
        }
        return null;
    }

    /** {@code defineClass}. */
    public Class<?> define(String name, byte[] bytes) {
        Class<?> defined = defineClass(name, bytes, 0, bytes.length);
        slot.defined(name, defined);
        return defined;
    }

    /** {@code findLoadedClass}. */
    public Class<?> loaded(String name) {
        return findLoadedClass(name);
    }

    /** A direct request, and then {@code resolveClass}. */
    public Class<?> requestAndResolve(String name) throws ClassNotFoundException {
        Class<?> found = request(name);
        if (found != null) resolveClass(found);
        return found;
    }

    /** Adds a jar to its own path. */
    public void path(Jar jar) {
        path.add(jar);
    }

    /** Adds a loader to its sources, or its own path if {@code from} is null. */
    public Source lookup(Slot from) {
        return sources.add(new Source(from));
    }

    /** Makes it skip {@code findLoadedClass}. */
    public void uncached() {
        uncached = true;
    }

    /** Makes it misbehave for one name, unless it already does. */
    public void answer(String name, Answer answer) {
        if (answers.get(name) == null) answers.put(name, answer);
    }

    /** The loaders that are waiting for a request. */
    private static final class Chain {
        private final Loader loader;
        private final Chain rest;

        Chain(Loader loader, Chain rest) {
            this.loader = loader;
            this.rest = rest;
        }

        boolean contains(ClassLoader wanted) {
            for (Chain link = this; link != null; link = link.rest) {
                if (link.loader == wanted) return true;
            }
            return false;
        }
    }
}
