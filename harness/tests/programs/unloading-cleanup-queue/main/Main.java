import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A host tracks retired loaders with its own Reference subclasses. */
public class Main {
    static final ReferenceQueue<Object> QUEUE = new ReferenceQueue<>();
    static final Set<Reference<?>> TRACKED = new HashSet<>();
    static Object survivor;

    static class Tag extends WeakReference<Object> {
        final String label;

        Tag(String label, Object target) {
            super(target, QUEUE);
            this.label = label;
            TRACKED.add(this);
        }

        @Override
        public void clear() {
            System.out.println("clear " + label);
            super.clear();
        }
    }

    static void deploy() throws Exception {
        ClassLoader parent = new DirLoader("parent", null, "plugin");
        ClassLoader child = new DirLoader("child", parent);
        ClassLoader own = new DirLoader("own", null, "plugin");
        survivor = Class.forName("Service", true, child);
        new Tag("defining loader", parent);
        new Tag("initiating loader", child);
        new Tag("own loader", own);
        new Tag("own class", own.loadClass("Service"));
        new Tag("own array class", Class.forName("[[LService;", false, own));
        new Tag("cancelled", own).clear();
        TRACKED.remove(new Tag("forgotten", own));
    }

    static void drain() throws InterruptedException {
        System.gc();
        List<String> labels = new ArrayList<>();
        for (Reference<?> next; (next = QUEUE.remove(300)) != null; ) {
            labels.add(((Tag) next).label + " " + next.get() + " " + next.enqueue());
        }
        labels.sort(String::compareTo);
        System.out.println(String.join(", ", labels));
    }

    public static void main(String[] args) throws Exception {
        deploy();
        drain();
        survivor = null;
        drain();
        Report.attempt("negative timeout", () -> QUEUE.remove(-1));
        Report.attempt("no queue", () -> new PhantomReference<>(QUEUE, null).enqueue());
    }
}
