import java.io.File;

/** Reflection loads the types of all the members that it lists, though running the class needs none. */
public class Main {
    static Class<?> facade() throws Exception {
        return new DirLoader("plugin", null, "plugin").loadClass("Facade");
    }

    public static void main(String[] args) throws Exception {
        System.out.println(new File("plugin/Optional.class").delete());
        Report.attempt("instance", () -> facade().getConstructor().newInstance());
        Report.attempt("getMethod", () -> facade().getMethod("toString").getName());
        Report.attempt("getDeclaredMethod", () -> facade().getDeclaredMethod("toString").getName());
        Report.attempt("getField", () -> facade().getField("count").getName());
        Report.attempt("getDeclaredField", () -> facade().getDeclaredField("count").getName());
        Report.attempt("getDeclaredConstructor", () -> facade().getDeclaredConstructor().getName());
    }
}
