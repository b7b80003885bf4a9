package loaderspec.loaders;

/** A hash table with strings for keys, for the same reason as {@link Items}. */
public final class Table<T> {
    private String[] keys = new String[2];
    private Object[] values = new Object[2];
    private int size;

    /** The value of a key, or null. */
    @SuppressWarnings("unchecked")
    public T get(String key) {
        return size == 0 ? null : (T) values[place(key)];
    }

    /** Sets the value of a key and returns it. */
    public T put(String key, T value) {
        if (2 * size >= keys.length) grow();
        int place = place(key);
        if (keys[place] == null) size++;
        keys[place] = key;
        values[place] = value;
        return value;
    }

    private int place(String key) {
        int mask = keys.length - 1;
        int place = key.hashCode() * 0x9e3779b9 >>> 8 & mask;
        while (keys[place] != null && !keys[place].equals(key)) place = place + 1 & mask;
        return place;
    }

    private void grow() {
        String[] oldKeys = keys;
        Object[] oldValues = values;
        keys = new String[4 * oldKeys.length];
        values = new Object[keys.length];
        for (int i = 0; i < oldKeys.length; i++) {
            if (oldKeys[i] == null) continue;
            int place = place(oldKeys[i]);
            keys[place] = oldKeys[i];
            values[place] = oldValues[i];
        }
    }
}
