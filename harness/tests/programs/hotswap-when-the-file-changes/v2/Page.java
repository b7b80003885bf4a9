import java.util.concurrent.Callable;

public class Page implements Callable<String> {
    private static int hits;

    @Override
    public String call() {
        return "new " + ++hits;
    }
}
