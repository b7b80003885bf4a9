import java.util.concurrent.Callable;

public class Even implements Callable<Boolean> {
    public static boolean test(int n) {
        return n == 0 || Odd.test(n - 1);
    }

    @Override
    public Boolean call() {
        return test(101);
    }
}
