import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.Function;

/** Which of the things that a plugin returns keep its loader alive. */
public class Main {
    static Object kept;

    public static Throwable traceless() {
        return new Throwable(null, null, false, false) {
            private static final long serialVersionUID = 1;
        };
    }

    @SuppressWarnings("unchecked")
    static WeakReference<ClassLoader> keep(String what) throws Exception {
        ClassLoader loader = new URLClassLoader(new URL[] {new File("plugin").toURI().toURL()});
        kept = ((Function<String, Object>) Plugins.create(loader, "Source")).apply(what);
        return new WeakReference<>(loader);
    }

    public static void main(String[] args) {
        String[] things = {
            "literal", "library exception", "traceless exception", "empty array", "copied array", "empty list",
            "list view", "library method reference", "library lambda", "class name", "library constructor",
            "empty thread local", "resource", "enum name", "own field",
        };
        for (String what : things) {
            Report.attempt(what, () -> {
                WeakReference<ClassLoader> loader = keep(what);
                System.gc();
                return loader.get() == null ? "collected" : "pinned";
            });
        }
    }
}
