public class Key implements Comparable<Key> {
    private final String name;

    public Key(String name) {
        this.name = name;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Key && ((Key) other).name.equals(name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public int compareTo(Key other) {
        return name.compareTo(other.name);
    }

    @Override
    public String toString() {
        return name;
    }
}
