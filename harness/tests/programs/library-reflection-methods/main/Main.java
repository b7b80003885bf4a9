import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finding, describing and invoking methods. */
public class Main {
    static List<String> names(Method[] methods) {
        List<String> names = new ArrayList<>();
        for (Method method : methods) {
            if (method.getDeclaringClass() != Object.class) {
                names.add(method.getDeclaringClass().getName() + "." + method.getName() + "/" + method.getParameterCount());
            }
        }
        names.sort(null);
        return names;
    }

    public static void main(String[] args) throws Exception {
        System.out.println(names(Service.class.getMethods()));
        System.out.println(names(Service.class.getDeclaredMethods()));
        Service service = new Service();
        Method scale = Service.class.getMethod("scale", long.class, double.class);
        Method fail = Service.class.getMethod("fail");
        System.out.println(scale + " | " + fail + " | " + scale.getModifiers() + " " + scale.getReturnType());
        System.out.println(Arrays.toString(scale.getParameterTypes()) + Arrays.toString(fail.getExceptionTypes()) + scale.isVarArgs());
        System.out.println(fail.equals(Service.class.getDeclaredMethod("fail")) + " " + Service.class.getMethod("name").getReturnType());

        Report.attempt("widened", () -> scale.invoke(null, 'a', 0.5f));
        Report.attempt("narrowed", () -> scale.invoke(null, 1.0, 1.0));
        Report.attempt("null for a primitive", () -> scale.invoke(null, null, 1.0));
        Report.attempt("too few", () -> scale.invoke(null, 1L));
        Report.attempt("virtual", () -> Base.class.getMethod("name").invoke(service));
        Report.attempt("void", () -> Service.class.getMethod("inherited").invoke(service));
        Report.attempt("of the platform", () -> String.class.getMethod("substring", int.class).invoke("loader", 3));
        Report.attempt("wrong receiver", () -> fail.invoke("text"));
        Report.attempt("null receiver", () -> fail.invoke(null));
        Report.attempt("private by getMethod", () -> Service.class.getMethod("secret"));
        Report.attempt("inherited by getDeclaredMethod", () -> Service.class.getDeclaredMethod("inherited"));
        Method secret = Service.class.getDeclaredMethod("secret");
        Report.attempt("private", () -> secret.invoke(service));
        secret.setAccessible(true);
        Report.attempt("made accessible", () -> secret.invoke(service));
        Report.attempt("a fresh copy", () -> Service.class.getDeclaredMethod("secret").invoke(service));
        try {
            fail.invoke(service);
        } catch (InvocationTargetException e) {
            System.out.println(e.getCause() + " " + e.getMessage());
        }
    }
}
