import java.util.concurrent.Callable;

public class Listens implements Callable<String> {
    @Override
    public String call() {
        return Box.fire(item -> "heard");
    }
}
