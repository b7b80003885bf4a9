import java.nio.file.Files;
import java.nio.file.Paths;

/** defineClass takes a slice of a buffer, finds the name if given none, and refuses bad names and ranges. */
public class Main {
    static final class Definer extends ClassLoader {
        Class<?> define(String name, byte[] bytes, int offset, int length) {
            return defineClass(name, bytes, offset, length);
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = Files.readAllBytes(Paths.get("plugin/p/Thing.class"));
        int size = bytes.length;
        byte[] padded = new byte[size + 10];
        System.arraycopy(bytes, 0, padded, 3, size);
        Report.attempt("slice", () -> new Definer().define("p.Thing", padded, 3, size));
        Report.attempt("no name", () -> new Definer().define(null, bytes, 0, size));
        Report.attempt("slashes", () -> new Definer().define("p/Thing", bytes, 0, size));
        Report.attempt("another name", () -> new Definer().define("p.Other", bytes, 0, size));
        Report.attempt("array name", () -> new Definer().define("[Lp.Thing;", bytes, 0, size));
        Report.attempt("reserved package", () -> new Definer().define("java.lang.Thing", bytes, 0, 0));
        Report.attempt("empty", () -> new Definer().define("p.Thing", bytes, 0, 0));
        Report.attempt("one byte more", () -> new Definer().define("p.Thing", padded, 3, size + 1));
        Report.attempt("past the end", () -> new Definer().define("p.Thing", bytes, 1, size));
        Report.attempt("no bytes", () -> new Definer().define("p.Thing", null, 0, 0));

        Definer definer = new Definer();
        Class<?> thing = definer.define(null, padded, 3, size);
        java.util.Arrays.fill(padded, (byte) 0);
        Report.attempt("buffer reused", () -> thing.getConstructor().newInstance());
        Report.attempt("found by name", () -> definer.loadClass("p.Thing") == thing);
        Report.attempt("twice", () -> definer.define(null, bytes, 0, size));
    }
}
