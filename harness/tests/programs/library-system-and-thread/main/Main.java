import java.util.Arrays;

/** System, the current thread, thread-locals and the members of Object. */
public class Main {
    static String copy(Object from, int start, Object[] to, int at, int length) {
        System.arraycopy(from, start, to, at, length);
        return Arrays.toString(to);
    }

    public static void main(String[] args) throws Exception {
        System.out.println(System.getProperty("java.class.path") + " " + System.getProperty("file.separator") + System.getProperty("path.separator"));
        System.out.println(System.getProperty("absent") + " " + System.getProperty("absent", "default") + " " + (System.getProperty("user.dir") != null));
        System.out.println(System.getProperty("line.separator").equals(System.lineSeparator()) + " " + (System.getProperty("java.version") != null));

        int[] numbers = {1, 2, 3, 4, 5};
        System.arraycopy(numbers, 0, numbers, 1, 4);
        System.arraycopy(numbers, 3, numbers, 2, 2);
        System.out.println(Arrays.toString(numbers));
        String[] target = new String[3];
        Report.attempt("partly storable", () -> copy(new Object[] {"a", 2, "c"}, 0, target, 0, 3));
        System.out.println(Arrays.toString(target));
        Report.attempt("primitive source", () -> copy(numbers, 0, target, 0, 0));
        Report.attempt("too long", () -> copy(target, 1, target, 0, 3));
        Report.attempt("null source", () -> copy(null, 0, target, 0, 0));

        Object plain = new Object();
        int hash = plain.hashCode();
        System.gc();
        System.out.println((System.identityHashCode(plain) == hash) + " " + System.identityHashCode(null) + " " + plain.equals(plain));
        System.out.println(plain.toString().equals("java.lang.Object@" + Integer.toHexString(hash)));
        synchronized (plain) {
            plain.notifyAll();
        }
        Report.attempt("notify without the monitor", () -> {
            plain.notify();
            return "notified";
        });

        Thread thread = Thread.currentThread();
        Thread.sleep(1);
        System.out.println(thread.getName() + " " + (thread == Thread.currentThread()) + " " + (thread.getContextClassLoader() == Main.class.getClassLoader()));

        int[] supplied = {0};
        ThreadLocal<Integer> counted = ThreadLocal.withInitial(() -> ++supplied[0]);
        System.out.println(counted.get() + " " + counted.get());
        counted.set(null);
        System.out.println(counted.get());
        counted.remove();
        ThreadLocal<String> subclassed = new ThreadLocal<String>() {
            @Override
            protected String initialValue() {
                return "initial";
            }
        };
        System.out.println(counted.get() + " " + subclassed.get() + " " + new ThreadLocal<String>().get());
    }
}
