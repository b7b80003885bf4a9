package loaderspec.loaders;

/** A growing list. A young JVM may not be able to run {@code java.util} yet. */
public final class Items<T> {
    private static final Object[] NONE = {};

    private Object[] items = NONE;
    private int size;

    /** Appends an item and returns it. */
    public T add(T item) {
        if (size == items.length) {
            Object[] grown = new Object[2 * size + 2];
            for (int i = 0; i < size; i++) grown[i] = items[i];
            items = grown;
        }
        items[size++] = item;
        return item;
    }

    /** The number of items. */
    public int size() {
        return size;
    }

    /** The item at an index below {@link #size}. */
    @SuppressWarnings("unchecked")
    public T get(int index) {
        return (T) items[index];
    }
}
