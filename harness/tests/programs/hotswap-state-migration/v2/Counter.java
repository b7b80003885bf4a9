import java.util.function.Supplier;

public class Counter implements Supplier<String> {
    private long step = 100;
    private long count;

    @Override
    public String get() {
        return "v2 " + (count += step);
    }
}
