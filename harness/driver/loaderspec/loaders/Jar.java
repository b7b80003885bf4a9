package loaderspec.loaders;

/** Class files under the names by which a loader finds them. */
public interface Jar {
    /** The bytes that it now holds under a binary name, or null. */
    byte[] read(String name);
}
