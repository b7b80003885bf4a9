import java.util.Arrays;

public class Settings implements Comparable<Settings> {
    public long timeout;
    public char mark;
    public float ratio;
    public Integer boxed;
    public byte[] key;
    private final String name = String.valueOf("first");

    @Override
    public int compareTo(Settings other) {
        return Long.compare(timeout, other.timeout);
    }

    @Override
    public String toString() {
        return String.format("%s %,d %c %.2f %s %s", name, timeout, mark, ratio, boxed, Arrays.toString(key));
    }
}
