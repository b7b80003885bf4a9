import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.function.Function;

/** While it loads one class, a loader collects garbage and runs a transformer that it has loaded itself. */
public class Main {
    static final class Weaving extends DirLoader {
        Weaving() {
            super("weaving", Main.class.getClassLoader(), "plugin");
        }

        @Override
        @SuppressWarnings("unchecked")
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals("Transformer")) {
                return super.findClass(name);
            }
            try {
                byte[] original = Files.readAllBytes(Paths.get("plugin", name + ".class"));
                System.gc();
                byte[] woven = ((Function<byte[], byte[]>) Plugins.create(this, "Transformer")).apply(original);
                System.out.println(name + " changed: " + !Arrays.equals(original, woven));
                return defineClass(name, woven, 0, woven.length);
            } catch (Exception e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Plugins.call(new Weaving(), "Greeter"));
    }
}
