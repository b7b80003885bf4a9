import java.io.File;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Does what its first argument names, for the tests of the command line. */
public class Tool {
    public static class Plugin {}

    public static class SystemLoader extends ClassLoader {
        public SystemLoader(ClassLoader parent) {
            super(parent);
        }
    }

    static Object kept;

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "echo":
                System.out.println(Arrays.toString(args) + " " + System.getProperty("key"));
                break;
            case "loader":
                System.setProperty("java.class.path", "plugins");
                ClassLoader loader = Class.forName(args[1]).getClassLoader();
                System.out.println(loader == null ? "bootstrap" : loader.getClass().getSimpleName());
                break;
            case "context":
                System.out.println(Thread.currentThread().getContextClassLoader().getClass().getName());
                break;
            case "keep":
                URLClassLoader plugins = new URLClassLoader(new URL[] {new File(args[1]).toURI().toURL()}, null);
                kept = plugins.loadClass("Tool$Plugin").getConstructor().newInstance();
                try (InputStream in = plugins.getResourceAsStream("Tool$Plugin.class")) {
                    System.out.printf("%x%n", in.read());
                }
                break;
            case "path":
                System.out.println(Arrays.toString(((URLClassLoader) Tool.class.getClassLoader()).getURLs()));
                break;
            case "version":
                System.out.println(Class.forName(args[1]).getPackage().getImplementationVersion());
                break;
            case "assert":
                assert args.length > 1;
                break;
            case "exit":
                System.exit(7);
                break;
            case "recurse":
                main(args);
                break;
            case "allocate":
                for (List<String> all = new ArrayList<>(); ; ) {
                    all.add("item " + all.size());
                }
            case "thread":
                try {
                    new Thread().start();
                } catch (Throwable caught) {
                    System.out.println("caught");
                }
                break;
            default:
                throw new IllegalStateException(args[0]);
        }
    }
}
