import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;

/** A small mutation tester: replaces the four instructions of a method, and runs the result. */
public class Main {
    static final byte[] BODY = {0x1a, 0x1b, 0x60, (byte) 0xac};

    static void mutate(String label, int... code) throws Exception {
        byte[] bytes = Files.readAllBytes(Paths.get("plugin/Sum.class"));
        int at = 0;
        while (!Arrays.equals(BODY, Arrays.copyOfRange(bytes, at, at + BODY.length))) {
            at++;
        }
        for (int value : code) {
            bytes[at++] = (byte) value;
        }
        Class<?> sum = new BytesLoader().define("Sum", bytes);
        Report.attempt(label, () -> {
            try {
                return sum.getMethod("apply", int.class, int.class).invoke(null, 300, 7);
            } catch (InvocationTargetException e) {
                return "threw " + e.getCause().getClass().getName();
            }
        });
    }

    public static void main(String[] args) throws Exception {
        mutate("subtract", 0x1a, 0x1b, 0x64);
        mutate("swap", 0x1b, 0x1a, 0x5f);
        mutate("to byte", 0x1a, 0x91, 0x00);
        mutate("divide by zero", 0x1a, 0x03, 0x6c);
        mutate("throw null", 0x00, 0x00, 0x01, 0xbf);
        mutate("float add", 0x1a, 0x1b, 0x62);
        mutate("return reference", 0x1a, 0x1b, 0x60, 0xb0);
        mutate("return nothing", 0x1a, 0x1b, 0x60, 0xb1);
        mutate("fall off the end", 0x1a, 0x1b, 0x60, 0x00);
        mutate("empty stack", 0x00, 0x1b, 0x60);
        mutate("stack too deep", 0x1a, 0x1b, 0x59);
        mutate("no such local", 0x1a, 0x1d);
        mutate("dead code", 0x1a, 0xac, 0x1b);
        mutate("jump without frame", 0xa7, 0x00, 0x00);
        mutate("unknown instruction", 0x1a, 0x1b, 0xf0);
        mutate("cut instruction", 0x1a, 0x1b, 0x60, 0x11);
    }
}
