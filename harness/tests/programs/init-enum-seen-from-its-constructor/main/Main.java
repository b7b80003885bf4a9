import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.function.Function;

/** An enum looked at from its own constructor, and an enum whose constructor throws. */
public class Main {
    static Function<Enum<?>, Object> hook;

    public static void constructing(Enum<?> constant) {
        System.out.println("  constructing " + constant + " " + hook.apply(constant));
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    static Object valueOf(Class type, String name) {
        return Enum.valueOf(type, name);
    }

    static void run(String label, Function<Enum<?>, Object> action) throws Exception {
        System.out.println(label);
        hook = action;
        Class<?> level = new DirLoader("plugin", Main.class.getClassLoader(), "plugin").loadClass("Level");
        Report.attempt("  constants", () -> Arrays.toString(level.getEnumConstants()));
        Report.attempt("  again", () -> Arrays.toString(level.getEnumConstants()));
        Report.attempt("  valueOf", () -> valueOf(level, "HIGH"));
        Report.attempt("  null name", () -> valueOf(level, null));
        Report.attempt("  body class", () -> valueOf(valueOf(level, "HIGH").getClass(), "HIGH"));
        Report.attempt("  construct", () -> {
            Constructor<?> make = level.getDeclaredConstructor(String.class, int.class);
            make.setAccessible(true);
            return make.newInstance("EXTRA", 2);
        });
    }

    public static void main(String[] args) throws Exception {
        run("quiet", constant -> constant.getClass().isEnum());
        run("constants too early", constant -> Arrays.toString(constant.getDeclaringClass().getEnumConstants()));
        run("valueOf too early", constant -> {
            Report.attempt("  early", () -> valueOf(constant.getDeclaringClass(), "LOW"));
            return constant.ordinal();
        });
        hook = constant -> 1 / (1 - constant.ordinal());
        ClassLoader loader = new DirLoader("failing", Main.class.getClassLoader(), "plugin");
        Report.attempt("failing", () -> Class.forName("Level", true, loader));
        Report.attempt("afterwards", () -> loader.loadClass("Level").getField("LOW").get(null));
    }
}
