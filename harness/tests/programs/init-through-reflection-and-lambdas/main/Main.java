import java.lang.reflect.Array;
import java.util.function.Supplier;

/** Which reflective operations and lambdas initialise a class, and how a failure comes back from each. */
public class Main {
    static int say(String text) {
        System.out.println("  " + text + " initialised");
        return 0;
    }

    static int fail() {
        throw new IllegalStateException();
    }

    public interface WithDefault {
        int MARK = say("WithDefault");

        void run();

        default void twice() {}
    }

    public interface Plain {
        int MARK = say("Plain");

        void run();
    }

    public static class Referred {
        static int mark = say("Referred");

        static String name() {
            return "called";
        }
    }

    public static class Read {
        public static final int CONSTANT = 1;
        static int mark = say("Read");
    }

    public static class Invoked {
        static int mark = fail();

        public static void run() {}
    }

    public static class Created {
        static int mark = fail();
    }

    public enum Listed {
        ONE;

        static int mark = say("Listed");
    }

    public static void main(String[] args) throws Exception {
        Report.attempt("plain lambda", () -> (Plain) () -> {} != null);
        Report.attempt("lambda with a default", () -> (WithDefault) () -> {} != null);
        Supplier<String> reference = Referred::name;
        Report.attempt("method reference", reference::get);
        Report.attempt("array", () -> Array.getLength(Array.newInstance(Read.class, 1)));
        Report.attempt("constant", () -> Read.CONSTANT);
        Report.attempt("constant by reflection", () -> Read.class.getField("CONSTANT").get(null));
        Report.attempt("enum constants", () -> Listed.class.getEnumConstants().length);
        for (int round = 0; round < 2; round++) {
            Report.attempt("invoke", () -> Invoked.class.getMethod("run").invoke(null));
            Report.attempt("newInstance", () -> Created.class.getConstructor().newInstance());
        }
    }
}
