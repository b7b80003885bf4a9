import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;

/** Instantiating by reflection, and each way in which it is refused. */
public class Main {
    abstract static class Partial {}

    enum Single { ONLY }

    class Inner {}

    @SuppressWarnings("deprecation")
    static Object oldStyle(Class<?> type) throws ReflectiveOperationException {
        return type.newInstance();
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Widget.class.getConstructors().length + " of " + Widget.class.getDeclaredConstructors().length);
        Constructor<Widget> full = Widget.class.getConstructor(String.class, int.class);
        System.out.println(full + " | " + full.getName() + " " + full.getParameterCount() + " " + full.getModifiers() + " " + full.getDeclaringClass());
        Report.attempt("public", () -> full.newInstance("dial", (byte) 2));
        Report.attempt("wrong arguments", () -> full.newInstance(2, "dial"));
        Report.attempt("throws", () -> Widget.class.getConstructor().newInstance());
        Report.attempt("throws, old style", () -> oldStyle(Widget.class));
        Report.attempt("private by getConstructor", () -> Widget.class.getConstructor(String.class));
        Constructor<Widget> hidden = Widget.class.getDeclaredConstructor(String.class);
        Report.attempt("private", () -> hidden.newInstance("knob"));
        hidden.setAccessible(true);
        Report.attempt("made accessible", () -> hidden.newInstance("knob"));
        Report.attempt("abstract", () -> Partial.class.getDeclaredConstructor().newInstance());
        Report.attempt("interface", () -> Runnable.class.getConstructor());
        Report.attempt("interface, old style", () -> oldStyle(Runnable.class));
        Report.attempt("of the platform", () -> ArrayList.class.getConstructor().newInstance());
        System.out.println(Arrays.toString(Inner.class.getDeclaredConstructors()[0].getParameterTypes()));
        Constructor<?> constant = Single.class.getDeclaredConstructors()[0];
        constant.setAccessible(true);
        Report.attempt("enum", () -> constant.newInstance("SECOND", 1));
    }
}
