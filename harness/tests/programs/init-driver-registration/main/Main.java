import java.util.ArrayList;
import java.util.List;

/** A driver registers itself from its initialiser: once per loader, and only if it is initialised. */
public class Main {
    public static final List<Object> DRIVERS = new ArrayList<>();

    public static void main(String[] args) throws Exception {
        ClassLoader first = new DirLoader("first", Main.class.getClassLoader(), "plugin");
        ClassLoader second = new DirLoader("second", Main.class.getClassLoader(), "plugin");
        first.loadClass("Driver").getDeclaredMethods();
        Class.forName("Driver", false, first);
        Class.forName("[LDriver;", true, first);
        System.out.println(DRIVERS);
        Class.forName("Driver", true, second);
        Class.forName("Driver", true, first);
        Class.forName("Driver", true, second);
        System.out.println(DRIVERS);
        Report.attempt("by the caller's loader", () -> Class.forName("Driver"));
    }
}
