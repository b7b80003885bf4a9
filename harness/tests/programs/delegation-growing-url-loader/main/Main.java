import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;

/** A URLClassLoader that gains a folder while in use, and is then closed. */
public class Main {
    static class Growing extends URLClassLoader {
        Growing() {
            super(new URL[0], null);
        }

        void add(String dir) throws IOException {
            addURL(new File(dir).toURI().toURL());
        }
    }

    public static void main(String[] args) throws Exception {
        Growing loader = new Growing();
        Report.attempt("empty", () -> loader.loadClass("First"));
        loader.add("a");
        loader.add("a");
        Report.attempt("urls", () -> loader.getURLs().length);
        Report.attempt("without b", () -> Plugins.call(loader, "First"));
        loader.add("b");
        Report.attempt("direct", () -> loader.loadClass("Second"));
        Report.attempt("failure sticks", () -> Plugins.call(loader, "First"));
        Report.attempt("copy", () -> Plugins.call(URLClassLoader.newInstance(loader.getURLs(), null), "First"));
        Report.attempt("equal urls", () -> Arrays.asList(loader.getURLs()).indexOf(new File("b").toURI().toURL()));
        Report.attempt("dotted path", () -> loader.findResource("x/../Third.class") != null);
        Report.attempt("leading slash", () -> loader.findResource("/Third.class") != null);
        Report.attempt("outside", () -> loader.findResource("../main/Main.class") != null);
        Report.attempt("root", () -> loader.findResource("").equals(loader.getURLs()[0]));
        InputStream open = loader.getResourceAsStream("Third.class");
        loader.close();
        loader.add("main");
        Report.attempt("stream after close", open::read);
        Report.attempt("urls after close", () -> loader.getURLs().length);
        Report.attempt("old class", () -> loader.loadClass("Second"));
        Report.attempt("new class", () -> loader.loadClass("Third"));
        Report.attempt("resource", () -> loader.getResource("Third.class"));
    }
}
