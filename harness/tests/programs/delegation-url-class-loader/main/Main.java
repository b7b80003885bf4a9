import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;

/** A URLClassLoader searches its folders in order, can gain one, and defines nothing once closed. */
public class Main {
    static final class Growing extends URLClassLoader {
        Growing(URL first) {
            super(new URL[] {first});
        }

        void add(URL url) {
            addURL(url);
        }
    }

    static URL folder(String name) throws Exception {
        return new File(name).toURI().toURL();
    }

    static Object origin(ClassLoader loader, String name) throws Exception {
        return loader.loadClass(name).getField("ORIGIN").get(null);
    }

    public static void main(String[] args) throws Exception {
        Growing growing = new Growing(folder("first"));
        System.out.println(growing.getParent() == ClassLoader.getSystemClassLoader());
        Report.attempt("before addURL", () -> origin(growing, "Extra"));
        growing.add(folder("second"));
        Report.attempt("after addURL", () -> origin(growing, "Extra"));
        Report.attempt("in both", () -> origin(growing, "Shared"));
        System.out.println(growing.getURLs().length + " " + growing.getURLs()[1].equals(folder("second")));

        URLClassLoader reversed = URLClassLoader.newInstance(new URL[] {folder("absent"), folder("second"), folder("first")}, null);
        Report.attempt("reversed", () -> origin(reversed, "Shared"));
        Report.attempt("the class path, without a parent", () -> reversed.loadClass("Main"));
        reversed.close();
        Report.attempt("closed, already defined", () -> origin(reversed, "Shared"));
        Report.attempt("closed, not yet defined", () -> origin(reversed, "Extra"));
    }
}
