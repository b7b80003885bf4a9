import java.util.concurrent.Callable;

public class First implements Callable<Object> {
    @Override
    public Object call() {
        return new Second().getClass().getName();
    }
}
