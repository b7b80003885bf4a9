import java.util.concurrent.Callable;

/** What a loader throws during resolution decides what the caller sees, and whether it may try again. */
public class Main {
    static final class FailsOnce extends DirLoader {
        private Throwable failure;

        FailsOnce(Throwable failure) {
            super("plugin", Main.class.getClassLoader(), "plugin");
            this.failure = failure;
        }

        @SuppressWarnings("unchecked")
        static <T extends Throwable> void raise(Throwable t) throws T {
            throw (T) t;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals("Needed") && failure != null) {
                Throwable once = failure;
                failure = null;
                FailsOnce.<RuntimeException>raise(once);
            }
            return super.findClass(name);
        }
    }

    static String outcome(Callable<?> user, Throwable failure) {
        try {
            return String.valueOf(user.call());
        } catch (Throwable t) {
            return t.getClass().getName() + (t == failure ? " itself" : "");
        }
    }

    public static void main(String[] args) throws Exception {
        for (Throwable failure : new Throwable[] {
            new ClassNotFoundException(), new IllegalStateException(), new java.io.IOException(), new AssertionError(), new ClassFormatError(),
        }) {
            Callable<?> user = (Callable<?>) Plugins.create(new FailsOnce(failure), "User");
            System.out.println(outcome(user, failure) + ", then " + outcome(user, failure));
        }
    }
}
