import java.io.File;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.function.Supplier;

/** An upgrade copies the old instance's fields into the new version, after which the old one can go. */
public class Main {
    static Supplier<?> current;

    static void deploy(String version) throws Exception {
        Files.copy(Paths.get(version, "Counter.class"), Paths.get("live", "Counter.class"), StandardCopyOption.REPLACE_EXISTING);
        Supplier<?> next = (Supplier<?>) Plugins.create(new DirLoader(version, null, "live"), "Counter");
        if (current != null) {
            for (Field from : current.getClass().getDeclaredFields()) {
                Field to = next.getClass().getDeclaredField(from.getName());
                from.setAccessible(true);
                to.setAccessible(true);
                to.set(next, from.get(current));
            }
        }
        current = next;
    }

    static WeakReference<ClassLoader> watch() {
        return new WeakReference<>(current.getClass().getClassLoader());
    }

    public static void main(String[] args) throws Exception {
        new File("live").mkdir();
        deploy("v1");
        System.out.println(current.get() + ", " + current.get());
        WeakReference<ClassLoader> old = watch();
        deploy("v2");
        System.out.println(current.get() + ", old version collected: " + Gc.clears(old));
    }
}
