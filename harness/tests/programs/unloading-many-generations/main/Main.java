import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A leak detector: of 200 generations of a plugin, just those whose instance was kept stay. */
public class Main {
    static final ReferenceQueue<ClassLoader> QUEUE = new ReferenceQueue<>();
    static final Set<Reference<ClassLoader>> WATCHED = new HashSet<>();
    static final List<Object> LEAKED = new ArrayList<>();

    static void generation(boolean leaks) throws Exception {
        ClassLoader loader = new DirLoader("plugin", null, "plugin");
        WATCHED.add(new PhantomReference<>(loader, QUEUE));
        Object plugin = Plugins.create(loader, "Cache");
        if (leaks) {
            LEAKED.add(plugin);
        }
    }

    static void collectDownTo(int survivors) throws InterruptedException {
        System.gc();
        for (Reference<?> gone; (gone = QUEUE.remove(WATCHED.size() > survivors ? 5000 : 5)) != null; ) {
            WATCHED.remove(gone);
        }
        System.out.println("still there: " + WATCHED.size());
    }

    public static void main(String[] args) throws Exception {
        for (int n = 0; n < 200; n++) {
            generation(n % 50 == 0);
        }
        collectDownTo(LEAKED.size());
        LEAKED.clear();
        collectDownTo(0);
    }
}
