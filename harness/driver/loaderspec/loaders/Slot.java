package loaderspec.loaders;

/**
 * A loader's name in a scenario. Others refer to the slot and not to the loader, so that they can name
 * a loader that is not created yet and do not keep one alive that has been dropped.
 */
public final class Slot {
    private static final String BOOTSTRAP = "bootstrap";

    /** The name. */
    public final String name;

    /** The loader. Null before it is created, after it is dropped, and for the bootstrap loader. */
    public ClassLoader loader;

    private final boolean bootstrap;

    /** An empty slot. */
    public Slot(String name) {
        this(name, null, false);
    }

    private Slot(String name, ClassLoader loader, boolean bootstrap) {
        this.name = name;
        this.loader = loader;
        this.bootstrap = bootstrap;
    }

    /** The slot of the bootstrap loader. */
    public static Slot bootstrap() {
        return new Slot(BOOTSTRAP, null, true);
    }

    /** The slot of the platform loader, which on Java 8 is the extension loader. */
    public static Slot platform() {
        ClassLoader app = Slot.class.getClassLoader();
        return new Slot("platform", app == null ? null : app.getParent(), false);
    }

    /** The slot of the loader of the class path. */
    public static Slot app() {
        return new Slot("app", Slot.class.getClassLoader(), false);
    }

    /** Fills the slot with a new loader that has no sources yet. */
    public Loader create(Slot parent, Watcher watcher) {
        return fill(new Loader(parent.loader), parent, watcher);
    }

    /** Fills the slot with the {@link SystemLoader} that the JVM created when it started. */
    public Loader adoptSystemLoader(Slot parent, Watcher watcher) {
        return fill((Loader) ClassLoader.getSystemClassLoader(), parent, watcher);
    }

    private Loader fill(Loader created, Slot parent, Watcher watcher) {
        created.place(this, parent, watcher);
        loader = created;
        return created;
    }

    boolean isBootstrap() {
        return bootstrap;
    }
}
