/** While the JVM waits for a superclass, the loader loads something else first. */
public class Main {
    interface Detour {
        Object take(ClassLoader loader) throws Exception;
    }

    static class Eager extends DirLoader {
        private Detour detour;

        Eager(Detour detour) {
            super("eager", null, "plugin");
            this.detour = detour;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            System.out.println("  find " + name);
            if (name.equals("Base") && detour != null) {
                Detour once = detour;
                detour = null;
                Report.attempt("  detour", () -> once.take(this));
            }
            Class<?> known = findLoadedClass(name);
            return known != null ? known : super.findClass(name);
        }
    }

    static void run(String label, Detour detour) {
        System.out.println(label);
        Eager loader = new Eager(detour);
        Report.attempt("  result", () -> loader.loadClass("Derived"));
        Report.attempt("  retry", () -> loader.loadClass("Derived"));
    }

    public static void main(String[] args) {
        run("the superclass, directly", loader -> loader.loadClass("Base"));
        run("the superclass, by forName", loader -> Class.forName("Base", false, loader));
        run("an array of the superclass", loader -> Class.forName("[LBase;", false, loader));
        run("a sibling", loader -> loader.loadClass("Other"));
        run("the subclass", loader -> loader.loadClass("Derived"));
        run("the subclass, by forName", loader -> Class.forName("Derived", false, loader));
    }
}
