/** Resources close in reverse order, and failures while closing are suppressed. */
public class Main {
    static final class Resource implements AutoCloseable {
        final String name;
        final boolean failsToClose;

        Resource(String name, boolean failsToClose) {
            if (name.isEmpty()) {
                throw new IllegalArgumentException("unnamed");
            }
            this.name = name;
            this.failsToClose = failsToClose;
            System.out.println("open " + name);
        }

        @Override
        public void close() {
            System.out.println("close " + name);
            if (failsToClose) {
                throw new IllegalStateException(name);
            }
        }
    }

    static void use(String second, boolean bodyFails, boolean closingFails) {
        try (Resource a = new Resource("a", closingFails);
                Resource none = null;
                Resource b = new Resource(second, closingFails)) {
            System.out.println("using " + a.name + b.name + " " + (none == null));
            if (bodyFails) {
                throw new UnsupportedOperationException("body");
            }
        } catch (RuntimeException e) {
            System.out.println("caught " + e);
            for (Throwable suppressed : e.getSuppressed()) {
                System.out.println("suppressed " + suppressed);
            }
        } finally {
            System.out.println("done");
        }
    }

    public static void main(String[] args) {
        use("b", false, false);
        use("b", true, true);
        use("b", false, true);
        use("", false, true);
    }
}
