public class Sum {
    public static int apply(int a, int b) {
        return a + b;
    }
}
