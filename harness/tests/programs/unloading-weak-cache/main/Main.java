import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** A host's caches leak a plugin through keys, values and iterators, until they are cleared. */
public class Main {
    static final Map<String, Method> METHODS = new HashMap<>();
    static final Set<Class<?>> TYPES = new HashSet<>();
    static final Map<String, WeakReference<Class<?>>> WEAK = new HashMap<>();
    static Iterator<Class<?>> cursor;
    static Supplier<String> bound;

    static WeakReference<ClassLoader> deploy() throws Exception {
        ClassLoader loader = new DirLoader("plugin", null, "plugin");
        Object bean = Plugins.create(loader, "Bean");
        METHODS.put("name", bean.getClass().getMethod("name"));
        for (int call = 0; call < 5; call++) {
            METHODS.get("name").invoke(bean);
        }
        TYPES.add(bean.getClass());
        WEAK.put("Bean", new WeakReference<>(bean.getClass()));
        cursor = new HashSet<>(TYPES).iterator();
        bound = bean::toString;
        return new WeakReference<>(loader);
    }

    public static void main(String[] args) throws Exception {
        WeakReference<ClassLoader> loader = deploy();
        for (Runnable cleanUp : new Runnable[] {METHODS::clear, () -> TYPES.removeIf(type -> true), () -> bound = null, () -> cursor = null}) {
            cleanUp.run();
            System.out.println(Gc.clears(loader) + " " + (WEAK.get("Bean").get() == null));
        }
    }
}
