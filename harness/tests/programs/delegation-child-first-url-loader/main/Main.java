import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.Supplier;

/** The usual child-first loader of a web container, parallel capable and built on URLClassLoader. */
public class Main {
    public static final class WebappLoader extends URLClassLoader {
        static {
            System.out.println("parallel capable: " + registerAsParallelCapable());
        }

        WebappLoader(URL url) {
            super(new URL[] {url}, Main.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            synchronized (getClassLoadingLock(name)) {
                Class<?> found = findLoadedClass(name);
                if (found == null) {
                    try {
                        found = findClass(name);
                    } catch (ClassNotFoundException e) {
                        found = super.loadClass(name, false);
                    }
                }
                if (resolve) {
                    resolveClass(found);
                }
                return found;
            }
        }

        boolean locksByName() {
            return getClassLoadingLock("A") != this && getClassLoadingLock("A") == getClassLoadingLock("A");
        }
    }

    public static void main(String[] args) throws Exception {
        try (WebappLoader webapp = new WebappLoader(new File("webapp").toURI().toURL())) {
            Supplier<?> page = (Supplier<?>) webapp.loadClass("Page", true).getConstructor().newInstance();
            System.out.println(page.get() + ", container has " + new Library());
            System.out.println(webapp.locksByName() + " " + (webapp.loadClass("Main") == Main.class));
            Report.attempt("cast", () -> (Library) page.get());
            Report.attempt("absent", () -> webapp.loadClass("Absent"));
        }
    }
}
