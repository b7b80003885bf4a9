public class Odd {
    public static boolean test(int n) {
        return n != 0 && Even.test(n - 1);
    }
}
