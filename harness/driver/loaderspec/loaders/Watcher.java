package loaderspec.loaders;

/** Is told what happens to a scenario's loaders. It must keep neither a loader nor a class alive. */
public interface Watcher {
    /** The JVM itself is about to make a request. */
    void askedByJvm(Slot loader, String name);

    /** A request has arrived, from anyone. */
    void requested(Slot loader, String name);

    /** {@code defineClass} has returned. */
    void defined(Slot loader, Class<?> defined);
}
