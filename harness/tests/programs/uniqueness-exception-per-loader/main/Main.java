import java.util.function.Function;

/** A handler does not catch an exception of the same name from another loader. */
public class Main {
    @SuppressWarnings("unchecked")
    static <T> T worker(String label) throws Exception {
        return (T) new DirLoader(label, null, "plugin").loadClass("Worker").getConstructor().newInstance();
    }

    public static void main(String[] args) throws Exception {
        Function<Runnable, String> first = worker("first");
        Runnable second = worker("second");
        System.out.println(first.apply((Runnable) first));
        System.out.println(first.apply(second));
    }
}
