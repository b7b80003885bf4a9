import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;

/** Frameworks inspect loaders by reflection, and call their hooks that way. */
public class Main {
    public static class Open extends URLClassLoader {
        public Open(URL[] urls, ClassLoader parent) {
            super(urls, parent);
        }

        Object own(String method, String name) throws Exception {
            return ClassLoader.class.getDeclaredMethod(method, String.class).invoke(this, name);
        }
    }

    public static void main(String[] args) throws Exception {
        URL[] urls = {new File("plugin").toURI().toURL()};
        Open loader = Open.class.getConstructor(URL[].class, ClassLoader.class).newInstance(urls, null);
        for (Class<?> type = loader.getClass(); type != null; type = type.getSuperclass()) {
            System.out.println(type.getName() + " " + type.getModifiers() + " " + Arrays.toString(type.getInterfaces()));
        }
        Report.attempt("not yet", () -> loader.own("findLoadedClass", "Extra"));
        Report.attempt("loadClass", () -> Open.class.getMethod("loadClass", String.class).invoke(loader, "Extra"));
        Report.attempt("now", () -> loader.own("findLoadedClass", "Extra"));
        Report.attempt("system class", () -> loader.own("findSystemClass", "Main"));
        Report.attempt("from outside", () ->
                ClassLoader.class.getDeclaredMethod("findLoadedClass", String.class).invoke(loader, "Extra"));
        Report.attempt("not public", () -> Open.class.getMethod("findClass", String.class));
        Report.attempt("signature", () -> Open.class.getMethod("loadClass", String.class));
        Report.attempt("final", () -> Open.class.getMethod("getParent"));
        Report.attempt("addURL", () -> URLClassLoader.class.getDeclaredMethod("addURL", URL.class));
        Report.attempt("defineClass", () ->
                ClassLoader.class.getDeclaredMethod("defineClass", String.class, byte[].class, int.class, int.class));
        Report.attempt("close", () -> Open.class.getMethod("close"));
        Report.attempt("abstract", () -> ClassLoader.class.getDeclaredConstructor().getModifiers());
    }
}
