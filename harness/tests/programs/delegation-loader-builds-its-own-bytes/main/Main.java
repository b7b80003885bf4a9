import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** A loader that writes empty classes by hand, and chains them into a deep hierarchy. */
public class Main {
    static final class Generator extends ClassLoader {
        final Map<String, Integer> asked = new HashMap<>();

        static void text(ByteArrayOutputStream out, String text) throws IOException {
            out.write(new byte[] {1, 0, (byte) text.length()});
            out.write(text.getBytes("UTF-8"));
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            asked.merge(name, 1, Integer::sum);
            try {
                int level = Integer.parseInt(name.substring(name.lastIndexOf('L') + 1));
                ByteArrayOutputStream out = new ByteArrayOutputStream(64);
                out.write(new byte[] {(byte) 0xca, (byte) 0xfe, (byte) 0xba, (byte) 0xbe, 0, 0, 0, 52, 0, 5});
                text(out, name.replace('.', '/'));
                text(out, level == 0 ? "java/lang/Object" : "made/L" + (level - 1));
                out.write(new byte[] {7, 0, 1, 7, 0, 2, 0, 0x21, 0, 3, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0});
                return defineClass(name, out.toByteArray(), 0, out.size());
            } catch (IOException | NumberFormatException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Generator generator = new Generator();
        Class<?> deepest = Class.forName("made.L60", true, generator);
        int depth = 0;
        for (Class<?> type = deepest; type != null; type = type.getSuperclass()) {
            depth++;
        }
        System.out.println(depth + " " + generator.asked.size() + " " + generator.asked.values().contains(2));
        System.out.println(generator.loadClass("made.L3").isAssignableFrom(deepest) + " " + deepest.getSimpleName());
        System.out.println(deepest.getDeclaredConstructors().length + " " + deepest.getDeclaredMethods().length + " " + deepest.getMethods().length);
        Report.attempt("no constructor", () -> deepest.getConstructor());
        Report.attempt("no number", () -> generator.loadClass("made.Lost"));
    }
}
