import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** A loader fails once. Whether the next attempt succeeds depends on what it threw. */
public class Main {
    static class Flaky extends DirLoader {
        private Throwable failure;

        Flaky(Throwable failure) {
            super("flaky", null, "plugin");
            this.failure = failure;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            Throwable once = failure;
            if (once != null && !name.equals("Uses")) {
                failure = null;
                Main.<RuntimeException>raise(once);
            }
            return super.findClass(name);
        }
    }

    @SuppressWarnings("unchecked")
    static <T extends Throwable> void raise(Throwable t) throws T {
        throw (T) t;
    }

    static String outcome(Method method, Throwable failure) throws Exception {
        try {
            return String.valueOf(method.invoke(null));
        } catch (InvocationTargetException e) {
            return e.getCause().getClass().getSimpleName() + (e.getCause() == failure ? " (same)" : "");
        }
    }

    public static void main(String[] args) throws Exception {
        for (String use : new String[] {"literal", "grid", "test", "field"}) {
            Throwable[] failures = {
                new ClassNotFoundException(), new IOException(), new IllegalStateException(),
                new OutOfMemoryError(), new ClassFormatError(),
            };
            for (Throwable failure : failures) {
                Method method = new Flaky(failure).loadClass("Uses").getMethod(use);
                System.out.println(use + " " + failure + ": " + outcome(method, failure) + ", " + outcome(method, failure));
            }
        }
    }
}
