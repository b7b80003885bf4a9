import java.util.concurrent.Callable;

public class Constructs implements Callable<String> {
    @Override
    public String call() {
        return new Box(null).getClass().getName();
    }
}
