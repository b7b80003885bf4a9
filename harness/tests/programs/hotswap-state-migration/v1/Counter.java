import java.util.function.Supplier;

public class Counter implements Supplier<String> {
    private int count;

    @Override
    public String get() {
        return "v1 " + ++count;
    }
}
