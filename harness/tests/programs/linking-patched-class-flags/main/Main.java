import java.nio.file.Files;
import java.nio.file.Paths;

/** Changes the access flags of a class, then reflects on it and extends it. */
public class Main {
    static int afterConstants(byte[] bytes) {
        int at = 10;
        for (int i = 1; i < bytes[9]; i++) {
            int tag = bytes[at];
            at += tag == 1 ? 3 + bytes[at + 2] : tag == 7 ? 3 : 5;
        }
        return at;
    }

    static void run(int flags) throws Exception {
        byte[] base = Files.readAllBytes(Paths.get("plugin/Base.class"));
        byte[] derived = Files.readAllBytes(Paths.get("plugin/Derived.class"));
        int at = afterConstants(base);
        base[at] = (byte) (flags >> 8);
        base[at + 1] = (byte) flags;
        BytesLoader loader = new BytesLoader();
        Report.attempt(String.format("%#06x", flags), () -> {
            Class<?> type = loader.define("Base", base);
            Report.attempt("  new", () -> type.getConstructor().newInstance().getClass());
            Report.attempt("  extend", () -> loader.define("Derived", derived));
            return type.getModifiers() + " " + type.isSynthetic() + " " + type.isEnum();
        });
    }

    public static void main(String[] args) throws Exception {
        for (int flags : new int[] {0x21, 0x01, 0x20, 0x421, 0x431, 0x1021, 0x2021, 0x4021, 0x2b}) {
            run(flags);
        }
    }
}
