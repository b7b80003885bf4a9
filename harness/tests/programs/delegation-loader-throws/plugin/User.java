import java.util.concurrent.Callable;

public class User implements Callable<Object> {
    @Override
    public Object call() {
        return Needed.class;
    }
}
