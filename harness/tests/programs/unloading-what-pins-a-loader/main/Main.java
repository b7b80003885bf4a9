import java.lang.ref.WeakReference;
import java.lang.reflect.Array;

/** Which of the things that a plugin hands out keep its loader alive. */
public class Main {
    interface Souvenir {
        Object from(ClassLoader loader) throws Exception;
    }

    static Object kept;

    static WeakReference<ClassLoader> keep(Souvenir souvenir) throws Exception {
        ClassLoader loader = new DirLoader("plugin", null, "plugin");
        kept = souvenir.from(loader);
        return new WeakReference<>(loader);
    }

    static void report(String label, Souvenir souvenir) throws Exception {
        WeakReference<ClassLoader> loader = keep(souvenir);
        boolean pinned = !Gc.clears(loader);
        kept = null;
        System.out.println(label + ": pins " + pinned + ", then goes " + Gc.clears(loader));
    }

    static Object gift(ClassLoader loader, String field) throws Exception {
        return loader.loadClass("Gifts").getField(field).get(null);
    }

    public static void main(String[] args) throws Exception {
        report("string", loader -> gift(loader, "TEXT"));
        report("lambda", loader -> gift(loader, "LAMBDA"));
        report("exception of the platform, made in the plugin", loader -> gift(loader, "FAILURE"));
        report("field", loader -> loader.loadClass("Gifts").getField("TEXT"));
        report("constructor", loader -> loader.loadClass("Gifts").getConstructor());
        report("empty array", loader -> Array.newInstance(loader.loadClass("Gifts"), 0, 0));
        report("child loader", loader -> new DirLoader("child", loader));
        report("class of the platform", loader -> Class.forName("java.util.ArrayList", true, loader));
        report("weak reference to an instance", loader -> new WeakReference<>(Plugins.create(loader, "Gifts")));
    }
}
