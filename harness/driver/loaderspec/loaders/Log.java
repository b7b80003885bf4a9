package loaderspec.loaders;

/** Takes the events by which a JVM's choices can be told. */
public interface Log {
    /** The JVM has begun a {@code request}, or a loader has made a {@code definition}. */
    void event(String kind, String name, Slot loader);
}
