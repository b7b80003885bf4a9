package loaderspec.loaders;

/** Class files under the names by which a loader finds them. */
public final class Jar {
    private final Table<byte[]> declared = new Table<>();
    private Table<byte[]> current = declared;

    /** Declares an entry. */
    public void add(String name, byte[] bytes) {
        declared.put(name, bytes);
    }

    /** The bytes that it now holds under a binary name, or null. */
    public byte[] read(String name) {
        return current.get(name);
    }

    /** The {@code replace} step. */
    public void replaceWith(Jar other) {
        current = other.declared;
    }
}
