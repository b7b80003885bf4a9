/** The inherited loadClass calls the hooks that a loader overrides, in the documented order. */
public class Main {
    static class Hooked extends DirLoader {
        private final String label;
        boolean noLock;

        Hooked(String label, ClassLoader parent, String... dirs) {
            super(label, parent, dirs);
            this.label = label;
        }

        @Override
        protected Object getClassLoadingLock(String name) {
            if (!name.startsWith("java.")) {
                System.out.println(label + " lock " + name + " " + (super.getClassLoadingLock(name) == this));
            }
            return noLock ? null : this;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            System.out.println(label + " find " + name);
            return super.findClass(name);
        }
    }

    static class Parallel extends ClassLoader {
        static final boolean REGISTERED = registerAsParallelCapable();

        String locks() {
            Object lock = getClassLoadingLock("a");
            return REGISTERED + " " + (lock == this) + " " + (lock == getClassLoadingLock("a"))
                    + " " + (lock == getClassLoadingLock("b"));
        }
    }

    static class UnderSerialParent extends Hooked {
        static final boolean REGISTERED = registerAsParallelCapable();

        UnderSerialParent() {
            super("under", null);
        }
    }

    public static void main(String[] args) {
        Hooked child = new Hooked("child", new Hooked("parent", null), "plugin");
        Report.attempt("first", () -> child.loadClass("app.Tool"));
        Report.attempt("again", () -> child.loadClass("app.Tool"));
        Report.attempt("forName", () -> Class.forName("app.Tool", false, child));
        child.noLock = true;
        Report.attempt("null lock", () -> child.loadClass("app.Tool"));
        Report.attempt("parallel", () -> new Parallel().locks());
        Report.attempt("serial superclass", () -> UnderSerialParent.REGISTERED);
    }
}
