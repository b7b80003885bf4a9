import java.util.ArrayList;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Supplier;

public class Source implements Function<String, Object> {
    enum Mode { ON }

    static final ClassLoader OWN = Source.class.getClassLoader();

    @Override
    public Object apply(String what) {
        switch (what) {
            case "library exception": return new IllegalStateException();
            case "traceless exception": return Main.traceless();
            case "empty array": return new Source[0][];
            case "copied array": return Arrays.copyOf(new Source[0], 0, Object[].class);
            case "empty list": return new ArrayList<Source>(Arrays.asList(new Source[0]));
            case "list view": return Arrays.asList(new Source[0]);
            case "library method reference": return (Supplier<Object>) Object::new;
            case "library lambda": return Function.identity();
            case "enum name": return Mode.valueOf("ON").name();
            case "class name": return getClass().getName();
            case "library constructor": return getClass().getSuperclass().getConstructors()[0];
            case "own field": return getClass().getDeclaredFields()[0];
            case "empty thread local": return ThreadLocal.withInitial(String::new);
            case "resource": return OWN.getResource("Source.class");
            default: return "literal";
        }
    }
}
