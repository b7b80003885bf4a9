import java.nio.file.Files;
import java.nio.file.Paths;

/** The formats of a loader's statistics table and of a class file dump. */
public class Main {
    static void show(String format, Object... values) {
        Report.attempt(format, () -> "[" + String.format(format, values) + "]");
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = Files.readAllBytes(Paths.get("main", "Main.class"));
        show("%02X %02x %d %o", bytes[0], bytes[1], bytes[2], bytes[3]);
        show("%#010x %#o %x", 255, 8, (short) -2);
        show("%-12.5s|%S|%10b|%B", Main.class, "plugin", null, "yes");
        show("%2$s %1$s %<s %s", "a", "b");
        show("%,012d|%(d|% d|%+d", 1234567, -5, 5, Long.MIN_VALUE);
        show("%.1f%% %.0f %.0f %.2f", 99.95, 0.5, 2.5, 1.005);
        show("%.3f %.10f %,.1f", -0.0001, 0.1f, 999999.96);
        show("%8.2f|%08.2f|%(f", Double.NaN, -1.5, Double.NEGATIVE_INFINITY);
        show("%e %.2E", 12345.678, 0.00009995);
        show("%g %.3g", 0.0001, 123456.0);
        show("%c%c %d %s", 65, (byte) 66, null, null);
        show("%h", "a");
        show("%d", 1.5);
        show("%f", 1);
        show("%s %s", "one");
        show("%-d", 1);
        show("%05s", "a");
        show("%.2d", 1);
        show("%,x", 1);
        show("%q", 1);
        show("100%");
        Report.attempt("unsigned", () -> Byte.toUnsignedInt(bytes[0]) + " " + Integer.toUnsignedString(0xcafebabe));
        Report.attempt("parse magic", () -> Integer.parseUnsignedInt("CAFEBABE", 16) + " " + Long.toString(-255, 36));
        Report.attempt("digits", () -> Character.forDigit(11, 16) + " " + Character.digit('F', 16));
        Report.attempt("doubles", () -> 1e7 + " " + 0.001 + " " + 1e-4f + " " + Double.parseDouble(" 0x1p3d "));
    }
}
