import java.util.function.Supplier;

public class Page implements Supplier<Object> {
    @Override
    public Object get() {
        return new Library();
    }
}
