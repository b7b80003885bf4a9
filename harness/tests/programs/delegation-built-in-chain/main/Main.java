import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;

/** The built-in loaders, and reaching ClassLoader's protected members from a subclass. */
public class Main {
    static final class Probe extends ClassLoader {
        @Override
        protected URL findResource(String name) {
            return name.equals("alias") ? getSystemResource("Main.class") : null;
        }

        Object defaults() throws ClassNotFoundException {
            return findLoadedClass("Main") + " " + findClass("Main");
        }
    }

    public static void main(String[] args) throws Exception {
        ClassLoader system = ClassLoader.getSystemClassLoader();
        int length = 0;
        for (ClassLoader loader = system; loader != null; loader = loader.getParent()) {
            length++;
        }
        System.out.println(length + " " + system.equals(Main.class.getClassLoader()) + " " + String.class.getClassLoader());
        Report.attempt("from above", () -> system.getParent().loadClass("Main"));
        Report.attempt("from the bootstrap loader", () -> Class.forName("Main", false, null));
        Report.attempt("core class", () -> system.getParent().loadClass("java.util.HashMap"));
        Report.attempt("null name", () -> system.loadClass(null));
        Report.attempt("array name", () -> system.loadClass("[I"));
        Report.attempt("slashes", () -> system.loadClass("java/lang/String"));
        Probe probe = new Probe();
        Report.attempt("inherited findClass", probe::defaults);
        System.out.println((probe.getResource("alias") != null) + " " + probe.getResource("other") + " " + (probe.getParent() == system));
        System.out.println(ClassLoader.getSystemResourceAsStream("Main.class").read() + " " + Main.class.desiredAssertionStatus());

        Thread.currentThread().setContextClassLoader(null);
        System.out.println(Thread.currentThread().getContextClassLoader());
        URL folder = new File("main").toURI().toURL();
        try (URLClassLoader twin = new URLClassLoader(new URL[] {folder}, system.getParent())) {
            Class<?> copy = twin.loadClass("Main");
            System.out.println((copy == Main.class) + " " + copy.getName().equals(Main.class.getName()) + " " + twin.getClass().getSuperclass().getName());
        }
    }
}
