import java.lang.reflect.Array;
import java.lang.reflect.Method;

/** Reflection tells two classes of one name apart, while their string literals are shared. */
public class Main {
    public static void main(String[] args) throws Exception {
        Class<?> first = new DirLoader("first", null, "plugin").loadClass("Node");
        Class<?> second = new DirLoader("second", null, "plugin").loadClass("Node");
        Object a = first.getConstructor().newInstance();
        Object b = second.getConstructor().newInstance();
        Method link = first.getMethod("link", first);
        System.out.println(link.equals(second.getMethod("link", second)) + " " + link.toString().equals(second.getMethod("link", second).toString()));
        Report.attempt("own", () -> link.invoke(a, a));
        Report.attempt("foreign argument", () -> link.invoke(a, b));
        Report.attempt("foreign receiver", () -> link.invoke(b, a));
        Report.attempt("foreign parameter type", () -> first.getMethod("link", second));
        Report.attempt("foreign field owner", () -> first.getField("next").get(b));
        Object[] nodes = (Object[]) Array.newInstance(first, 1);
        Report.attempt("foreign element", () -> nodes[0] = b);
        System.out.println(link.invoke(a, a) == second.getMethod("link", second).invoke(b, b));
    }
}
