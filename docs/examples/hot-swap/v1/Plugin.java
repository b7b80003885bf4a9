import java.util.function.Supplier;

/** Version 1 of the class that is swapped. */
public class Plugin implements Supplier<String> {
    private static int calls;

    @Override
    public String get() {
        return "version 1, call " + ++calls;
    }
}
