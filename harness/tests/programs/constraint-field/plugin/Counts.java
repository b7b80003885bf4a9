import java.util.concurrent.Callable;

public class Counts implements Callable<Integer> {
    @Override
    public Integer call() {
        return Registry.count;
    }
}
