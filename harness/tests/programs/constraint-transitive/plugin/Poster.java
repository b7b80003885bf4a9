import java.util.concurrent.Callable;

public class Poster implements Callable<String> {
    @Override
    public String call() {
        return Bus.post(null);
    }
}
