import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;

/** Weak and phantom references are cleared and enqueued once their referent is gone, and not before. */
public class Main {
    static final class Labelled extends WeakReference<Object> {
        final String label;

        Labelled(String label, Object referent, ReferenceQueue<Object> queue) {
            super(referent, queue);
            this.label = label;
        }
    }

    static Object held;

    static void holdACycle() {
        Object[] cycle = new Object[1];
        cycle[0] = new Object[] {cycle};
        held = cycle;
    }

    public static void main(String[] args) throws InterruptedException {
        ReferenceQueue<Object> weakQueue = new ReferenceQueue<>();
        ReferenceQueue<Object> phantomQueue = new ReferenceQueue<>();
        holdACycle();
        Labelled weak = new Labelled("cycle", held, weakQueue);
        Reference<Object> phantom = new PhantomReference<>(held, phantomQueue);
        System.gc();
        System.out.println((weak.get() == held) + " " + phantom.get() + " " + weakQueue.poll() + " " + phantomQueue.remove(5));

        held = null;
        System.gc();
        System.out.println(((Labelled) weakQueue.remove()).label + " " + weak.get() + " " + weakQueue.poll());
        System.out.println(phantomQueue.remove(10000) == phantom);

        Reference<Object> manual = new WeakReference<>("kept", weakQueue);
        manual.clear();
        System.out.println(manual.get() + " " + weakQueue.poll() + " " + manual.enqueue() + " " + manual.enqueue() + " " + (weakQueue.poll() == manual));
        System.out.println(new WeakReference<>("no queue").enqueue());
    }
}
