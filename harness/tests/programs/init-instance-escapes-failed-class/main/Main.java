import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Objects that a failing initialiser handed out stay usable, but its static members do not. */
public class Main {
    public static final List<Callable<Object>> ESCAPED = new ArrayList<>();

    public static void main(String[] args) throws Exception {
        ClassLoader loader = new DirLoader("plugin", Main.class.getClassLoader(), "plugin");
        Report.attempt("initialise", () -> Class.forName("Leaky", true, loader));
        Class<?> leaky = loader.loadClass("Leaky");
        Class<?> child = loader.loadClass("Leaky$Child");
        Object escaped = ESCAPED.get(0);
        Report.attempt("instance method", ESCAPED.get(0));
        Report.attempt("subclass instance", ESCAPED.get(1));
        Report.attempt("lambda", ESCAPED.get(2));
        Report.attempt("method reference", ESCAPED.get(3));
        Report.attempt("isInstance", () -> leaky.isInstance(escaped));
        Report.attempt("array", () -> Array.newInstance(leaky, 1).getClass());
        Report.attempt("static field", () -> leaky.getField("count").get(null));
        Report.attempt("reflective call", () -> leaky.getMethod("call").invoke(escaped));
        Report.attempt("call by interface", () -> Callable.class.getMethod("call").invoke(escaped));
        Report.attempt("new", () -> leaky.getConstructor().newInstance());
        Report.attempt("subclass forName", () -> Class.forName("Leaky$Child", true, loader));
        Report.attempt("subclass field", () -> child.getField("own").get(null));
        Report.attempt("subclass new", () -> child.getConstructor().newInstance().getClass());
    }
}
