import java.lang.reflect.Method;

/** Reflection checks access by run-time package: the same package name in another loader is not enough. */
public class Main {
    static void probe(String label, ClassLoader loader) throws Exception {
        Class<?> open = loader.loadClass("Open");
        for (String name : new String[] {"everyone", "subclasses", "neighbours"}) {
            Report.attempt(label + " " + name, () -> open.getDeclaredMethod(name).invoke(null));
        }
        Method ofHiddenClass = loader.loadClass("Hidden").getMethod("everyone");
        Report.attempt(label + " public in a hidden class", () -> ofHiddenClass.invoke(null));
        ofHiddenClass.setAccessible(true);
        Report.attempt(label + " made accessible", () -> ofHiddenClass.invoke(null));
    }

    public static void main(String[] args) throws Exception {
        probe("own", Main.class.getClassLoader());
        probe("other", new DirLoader("other", null, "main"));
    }
}
