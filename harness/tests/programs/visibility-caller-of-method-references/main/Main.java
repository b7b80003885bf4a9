import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.function.Supplier;

/** Caller-sensitive methods reached through method references and through reflection. */
public class Main {
    public interface Lookup {
        Class<?> find(String name) throws Exception;

        default Class<?> inherited(String name) throws Exception {
            return Class.forName(name);
        }
    }

    public interface Reader {
        Object read(Field field, Object target) throws Exception;
    }

    public static void main(String[] args) throws Exception {
        ClassLoader loader = new DirLoader("plugin", Main.class.getClassLoader(), "plugin");
        Object finder = Plugins.create(loader, "Finder");
        Lookup theirs = (Lookup) ((Supplier<?>) finder).get();
        Lookup ours = Class::forName;
        Class<?> type = finder.getClass();
        Report.attempt("their reference", () -> theirs.find("Finder"));
        Report.attempt("our reference", () -> ours.find("Finder"));
        Report.attempt("default method", () -> theirs.inherited("Finder"));
        Report.attempt("their reflection", () -> type.getMethod("reflectively", String.class).invoke(null, "Finder"));
        Report.attempt("our reflection", () -> Class.class.getMethod("forName", String.class).invoke(null, "Main"));
        Field shared = type.getDeclaredField("shared");
        Reader ourReader = Field::get;
        Reader theirReader = (Reader) type.getMethod("reader").invoke(null);
        Report.attempt("their reader", () -> theirReader.read(shared, null));
        Report.attempt("our reader", () -> ourReader.read(shared, null));
        Class<?> lambda = theirs.getClass();
        Report.attempt("lambda class", () -> lambda.getClassLoader() + " " + lambda.isSynthetic()
                + " " + lambda.isAnonymousClass() + " " + Arrays.toString(lambda.getInterfaces()));
        Report.attempt("lambda by name", () -> Class.forName(lambda.getName(), false, loader));
        Report.attempt("lambda method", () -> lambda.getMethod("find", String.class).invoke(theirs, "Finder"));
        Report.attempt("interface method", () -> Lookup.class.getMethod("find", String.class).invoke(theirs, "Finder"));
    }
}
