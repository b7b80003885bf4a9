import java.lang.reflect.Field;
import java.util.function.Supplier;

public class Finder implements Supplier<Main.Lookup> {
    @Override
    public Main.Lookup get() {
        return Class::forName;
    }

    public static Object reflectively(String name) throws Exception {
        return Class.class.getMethod("forName", String.class).invoke(null, name);
    }

    public static Main.Reader reader() {
        return Field::get;
    }

    static int shared = 4;
}
