package loaderspec.loaders;

/**
 * A class loader that does what a scenario declares. It is an ordinary loader, not parallel capable.
 *
 * <p>Exported tests share this package with the driver, so it uses next to nothing of the platform.
 */
public class Loader extends ClassLoader {
    private Slot self;
    private Slot parent;
    private Watcher watcher;
    private Jar[] path = {};
    private Source firstSource;
    private Source lastSource;
    private Answer answers;
    private boolean uncached;

    Loader(ClassLoader parent) {
        super(parent);
    }

    /** The JVM's entry point. */
    @Override
    public Class<?> loadClass(String name) throws ClassNotFoundException {
        watcher.askedByJvm(self, name);
        return loadClass(name, false);
    }

    /** The entry point of everyone else, such as a {@code loadClass} step. */
    @Override
    public Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> found = request(name, null);
        if (found != null) return found;
        Answer answer = answerFor(name);
        if (answer != null && answer.isNull()) return null;
        throw new ClassNotFoundException(name);
    }

    /** One request. Between loaders, null stands for "not found", which saves an exception a hop. */
    private Class<?> request(String name, Chain cameThrough) {
        watcher.requested(self, name);
        Answer answer = answerFor(name);
        String wanted = answer == null ? name : answer.obey();
        return wanted == null ? null : search(wanted, new Chain(this, cameThrough));
    }

    private Class<?> search(String name, Chain chain) {
        if (name.startsWith("java.")) return Bootstrap.find(name);
        Class<?> found = uncached ? null : findLoadedClass(name);
        for (Source source = firstSource; found == null && source != null; source = source.next) {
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
        if (from.isBootstrap()) return Bootstrap.find(name);
        // A child goes on using a parent that the scenario has dropped.
        ClassLoader loader = from == parent ? getParent() : from.loader;
        if (loader == null || chain.contains(loader)) return null;
        return loader instanceof Loader ? ((Loader) loader).request(name, chain) : loader.loadClass(name);
    }

    private Class<?> searchPath(String name) {
        for (Jar jar : path) {
            byte[] bytes = jar.read(name);
            if (bytes != null) return define(name, bytes);
        }
        return null;
    }

    private Answer answerFor(String name) {
        Answer answer = answers;
        while (answer != null && !answer.name.equals(name)) answer = answer.next;
        return answer;
    }

    /** {@code defineClass}. */
    public Class<?> define(String name, byte[] bytes) {
        Class<?> defined = defineClass(name, bytes, 0, bytes.length);
        watcher.defined(self, defined);
        return defined;
    }

    /** {@code findLoadedClass}. */
    public Class<?> loaded(String name) {
        return findLoadedClass(name);
    }

    /** A direct request, and then {@code resolveClass}. */
    public Class<?> loadAndResolve(String name) throws ClassNotFoundException {
        Class<?> found = loadClass(name, false);
        if (found != null) resolveClass(found);
        return found;
    }

    /** The place that this loader was created in. */
    public Slot slot() {
        return self;
    }

    /** Sets the jars that are its own. */
    public void path(Jar... jars) {
        path = jars;
    }

    /** Adds a loader to its sources, or its own path if {@code from} is null. */
    public Source lookup(Slot from) {
        Source source = new Source(from);
        if (lastSource == null) firstSource = source;
        else lastSource.next = source;
        return lastSource = source;
    }

    /** Makes it skip {@code findLoadedClass}. */
    public void uncached() {
        uncached = true;
    }

    /** Makes it misbehave for one name. A later answer for that name takes the place of this one. */
    public void answer(Answer answer) {
        answer.next = answers;
        answers = answer;
    }

    void place(Slot self, Slot parent, Watcher watcher) {
        this.self = self;
        this.parent = parent;
        this.watcher = watcher;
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
