import java.util.concurrent.Callable;

public class Lists implements Callable<Integer> {
    @Override
    public Integer call() {
        return Registry.entries.length;
    }
}
