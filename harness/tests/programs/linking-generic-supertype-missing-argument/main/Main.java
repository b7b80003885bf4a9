import java.lang.reflect.ParameterizedType;
import java.util.Arrays;
import java.util.function.Supplier;

/** A type argument is loaded only when generic reflection asks for it. */
public class Main {
    static String argument(Class<?> type) {
        try {
            ParameterizedType parent = (ParameterizedType) type.getGenericSuperclass();
            Class<?> argument = (Class<?>) parent.getActualTypeArguments()[0];
            return parent.getRawType() + " of " + argument + " from " + argument.getClassLoader();
        } catch (TypeNotPresentException e) {
            return "missing " + e.typeName() + " after " + e.getCause().getClass().getName();
        }
    }

    static void inspect(ClassLoader loader) throws Exception {
        Class<?> type = loader.loadClass("OrderHandler");
        Report.attempt("runs", () -> ((Supplier<?>) type.getConstructor().newInstance()).get());
        Report.attempt("erased", type::getSuperclass);
        Report.attempt("generic", type::getGenericSuperclass);
        Report.attempt("argument", () -> argument(type));
        Report.attempt("interfaces", () -> Arrays.toString(type.getGenericInterfaces()));
        Report.attempt("plain parent", () -> type.getSuperclass().getGenericSuperclass());
        Report.attempt("variables", () -> Arrays.toString(type.getSuperclass().getTypeParameters()));
    }

    public static void main(String[] args) throws Exception {
        inspect(new DirLoader("whole", null, "plugin", "model"));
        inspect(new DirLoader("partial", null, "plugin"));
    }
}
