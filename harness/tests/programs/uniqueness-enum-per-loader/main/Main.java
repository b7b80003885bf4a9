import java.util.HashMap;
import java.util.Map;

/** An enum defined twice has two sets of constants, which are neither equal nor comparable. */
public class Main {
    static Enum<?> high(ClassLoader loader) throws Exception {
        return (Enum<?>) loader.loadClass("Level").getMethod("valueOf", String.class).invoke(null, "HIGH");
    }

    @SuppressWarnings("unchecked")
    static int compare(Object a, Object b) {
        return ((Comparable<Object>) a).compareTo(b);
    }

    public static void main(String[] args) throws Exception {
        ClassLoader first = new DirLoader("first", null, "plugin");
        ClassLoader second = new DirLoader("second", null, "plugin");
        Enum<?> a = high(first);
        Enum<?> b = high(second);
        System.out.println(a + " " + b + " " + a.equals(b) + " " + (a.ordinal() == b.ordinal()) + " " + (a == high(first)));
        Report.attempt("same loader", () -> compare(a, a.getDeclaringClass().getEnumConstants()[0]));
        Report.attempt("other loader", () -> compare(a, b));
        Map<Class<?>, String> byClass = new HashMap<>();
        byClass.put(a.getClass(), "first");
        System.out.println(byClass.get(a.getClass()) + " " + byClass.get(b.getClass()));
    }
}
