import java.util.Arrays;
import java.util.Objects;

/** The helpers of Arrays and Objects. */
public class Main {
    static void show(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }

    public static void main(String[] args) {
        int[] ints = {5, -1, 3, 3, 9};
        long[] longs = {2, Long.MIN_VALUE};
        double[] doubles = {Double.NaN, 0.0, -0.0, -1};
        char[] chars = "loader".toCharArray();
        byte[] bytes = {3, -3, 0};
        String[] words = {"link", "load", "define", "init"};
        Arrays.sort(ints);
        Arrays.sort(longs);
        Arrays.sort(doubles);
        Arrays.sort(chars, 1, 5);
        Arrays.sort(bytes);
        Arrays.sort(words);
        show(ints, longs, doubles, chars, bytes, words);
        show(Arrays.binarySearch(ints, 5), Arrays.binarySearch(ints, 4), Arrays.binarySearch(words, "link"));
        Arrays.sort(words, (a, b) -> a.length() - b.length());
        System.out.println(Arrays.toString(words) + Arrays.toString(longs) + Arrays.toString(doubles) + Arrays.toString(chars) + Arrays.toString(bytes));
        System.out.println(Arrays.toString(new boolean[1]) + Arrays.toString(new short[1]) + Arrays.toString(new float[1]) + Arrays.toString((int[]) null));
        show(Arrays.copyOf(ints, 6), Arrays.copyOf(bytes, 2), Arrays.copyOf(longs, 1), Arrays.copyOf(chars, 2), Arrays.copyOf(words, 5).getClass());
        show(Arrays.copyOfRange(ints, 3, 7), Arrays.copyOfRange(bytes, 1, 2), Arrays.copyOfRange(words, 1, 3));
        show(Arrays.equals(ints, ints.clone()), Arrays.equals(bytes, new byte[3]), Arrays.equals(words, words.clone()), Arrays.equals(chars, null));
        show(Arrays.hashCode(ints), Arrays.hashCode(bytes), Arrays.hashCode(words), Arrays.deepEquals(new Object[] {ints}, new Object[] {ints.clone()}));
        Arrays.fill(ints, 1, 3, 7);
        Arrays.fill(bytes, (byte) 1);
        Arrays.fill(chars, '-');
        Arrays.fill(words, "x");
        Arrays.asList(words).set(0, "through the view");
        show(ints, bytes, chars, words);
        Report.attempt("reversed range", () -> Arrays.copyOfRange(ints, 2, 1));
        Report.attempt("negative length", () -> Arrays.copyOf(ints, -1));

        show(Objects.equals(null, null), Objects.equals("a", null), Objects.deepEquals(ints, ints.clone()), Objects.isNull(null), Objects.nonNull(null));
        show(Objects.hash("a", 1, null), Objects.hashCode(null), Objects.toString(null), Objects.toString(null, "none"), Objects.requireNonNull("a"));
        try {
            Objects.requireNonNull(null, "our own message");
        } catch (NullPointerException e) {
            System.out.println(e.getMessage());
        }
    }
}
