import java.util.concurrent.Callable;
import java.util.function.Function;

public class Refers implements Callable<String> {
    @Override
    public String call() {
        Function<Item, String> weigh = Box::weigh;
        return weigh.apply(null);
    }
}
