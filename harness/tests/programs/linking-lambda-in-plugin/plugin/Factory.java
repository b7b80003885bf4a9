import java.util.concurrent.Callable;
import java.util.function.Supplier;

public class Factory implements Callable<Supplier<Object>> {
    @Override
    public Supplier<Object> call() {
        return () -> new Product();
    }
}
