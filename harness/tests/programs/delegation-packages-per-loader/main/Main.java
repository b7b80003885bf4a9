import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;

/** A loader describes its package before it defines the first class in it. */
public class Main {
    static class Versioned extends DirLoader {
        Versioned() {
            super("versioned", null, "plugin");
        }

        Package describe(String version) {
            return definePackage("app", "App", version, "Example", "app-impl", version + "-b1", "Example", null);
        }
    }

    static Package packageOf(ClassLoader loader, String name) throws Exception {
        return loader.loadClass(name).getPackage();
    }

    public static void main(String[] args) throws Exception {
        URL[] urls = {new File("plugin").toURI().toURL()};
        ClassLoader a = new URLClassLoader(urls, null);
        ClassLoader b = new URLClassLoader(urls, null);
        Report.attempt("package", () -> packageOf(a, "app.One"));
        Report.attempt("same loader", () -> packageOf(a, "app.One") == packageOf(a, "app.Two"));
        Report.attempt("other loader", () -> packageOf(a, "app.One").equals(packageOf(b, "app.One")));
        Report.attempt("array", () -> int[].class.getPackage());
        Report.attempt("no version", () -> packageOf(a, "app.One").getImplementationVersion());
        Report.attempt("origin", () ->
                a.loadClass("app.One").getProtectionDomain().getCodeSource().getLocation().equals(urls[0]));
        Versioned versioned = new Versioned();
        Report.attempt("define", () -> versioned.describe("1.2"));
        Report.attempt("define twice", () -> versioned.describe("1.3"));
        Report.attempt("version", () -> packageOf(versioned, "app.One").getImplementationVersion());
    }
}
