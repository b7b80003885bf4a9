import java.util.function.Supplier;

/** Version 2 of the class that is swapped. */
public class Plugin implements Supplier<String> {
    private static int calls;

    @Override
    public String get() {
        return "version 2, call " + ++calls;
    }
}
