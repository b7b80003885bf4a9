import java.util.concurrent.Callable;

public class Outer {
    private static int secret = 7;

    public static class Peek implements Callable<Integer> {
        @Override
        public Integer call() {
            return secret;
        }
    }
}
