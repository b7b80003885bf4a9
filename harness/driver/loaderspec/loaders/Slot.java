package loaderspec.loaders;

import java.lang.ref.WeakReference;

/**
 * A loader's name in a scenario, and what has happened to that loader. Others refer to the slot, so that
 * they can name a loader that is not created yet and do not keep one alive that has been dropped.
 */
public final class Slot {
    /** The bootstrap loader. */
    public static final Slot BOOTSTRAP = new Slot("bootstrap");

    /** The platform loader, which on Java 8 is the extension loader. */
    public static final Slot PLATFORM = new Slot("platform");

    /** The loader of the class path. */
    public static final Slot APP = new Slot("app");

    static {
        APP.loader = Slot.class.getClassLoader();
        PLATFORM.loader = APP.loader == null ? null : APP.loader.getParent();
    }

    /** The name. */
    public final String name;

    /** The loader. Null before it is created, after it is dropped, and for the bootstrap loader. */
    public ClassLoader loader;

    private final Table<int[]> requests = new Table<>();
    private final Table<WeakReference<Class<?>>> classes = new Table<>();
    private Log log;

    /** An empty slot. */
    public Slot(String name) {
        this.name = name;
    }

    /** The slot of a loader, or null if no scenario made that loader. */
    static Slot of(ClassLoader loader) {
        if (loader instanceof Loader) return ((Loader) loader).slot;
        if (loader == null) return BOOTSTRAP;
        return loader == APP.loader ? APP : loader == PLATFORM.loader ? PLATFORM : null;
    }

    /** Fills the slot with a new loader that has no sources yet. The log may be null. */
    public Loader create(Slot parent, Log log) {
        return fill(new Loader(parent.loader), parent, log);
    }

    /** Fills the slot with the {@link SystemLoader} that the JVM created when it started. */
    public Loader adoptSystemLoader(Log log) {
        return fill((Loader) ClassLoader.getSystemClassLoader(), APP, log);
    }

    private Loader fill(Loader created, Slot parent, Log log) {
        this.log = log;
        created.slot = this;
        created.parent = parent;
        loader = created;
        return created;
    }

    /** The loader, for a step that reaches inside it. */
    public Loader declared() throws Unsupported {
        if (loader instanceof Loader) return (Loader) loader;
        throw new Unsupported("a direct call of the built-in loader " + name);
    }

    /** Prepares for a {@code requests} step. No other name is counted. */
    public void countRequests(String className) {
        requests.put(className, new int[1]);
    }

    /** How many requests for a counted name have reached the loader. */
    public int requests(String className) {
        return requests.get(className)[0];
    }

    /** Prepares for an {@code unloaded} step. No other class is watched. */
    public void watchUnloading(String className) {
        // Until the class is defined, one that is never unloaded stands in for it.
        classes.put(className, new WeakReference<Class<?>>(Object.class));
    }

    /** Whether the loader's class of a watched name has been unloaded. */
    public boolean unloaded(String className) {
        return classes.get(className).get() == null;
    }

    void askedByJvm(String className) {
        if (log != null) log.event("request", className, this);
    }

    void requested(String className) {
        int[] count = requests.get(className);
        if (count != null) count[0]++;
    }

    void defined(String className, Class<?> defined) {
        if (classes.get(className) != null) classes.put(className, new WeakReference<Class<?>>(defined));
        if (log != null) log.event("definition", className, this);
    }
}
