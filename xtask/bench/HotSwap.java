import java.io.InputStream;
import java.io.ByteArrayOutputStream;
import java.util.function.Supplier;

/** Swaps a plugin N times: each round defines it in a new loader, calls it, and lets go of the last one. */
public class HotSwap {
    /** Only read as bytes, so that each round's loader defines a class of its own. */
    public static class Plugin implements Supplier<Integer> {
        private static int calls;

        @Override
        public Integer get() {
            return ++calls;
        }
    }

    static final class Generation extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass("HotSwap$Plugin", bytes, 0, bytes.length);
        }
    }

    public static void main(String[] args) throws Exception {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (InputStream in = HotSwap.class.getClassLoader().getResourceAsStream("HotSwap$Plugin.class")) {
            for (int b = in.read(); b >= 0; b = in.read()) {
                file.write(b);
            }
        }
        byte[] bytes = file.toByteArray();
        int rounds = Integer.parseInt(args[0]);
        int total = 0;
        for (int round = 0; round < rounds; round++) {
            Supplier<?> plugin = (Supplier<?>) new Generation().define(bytes).getConstructor().newInstance();
            total += (Integer) plugin.get();
        }
        if (total != rounds) {
            throw new AssertionError("a generation saw another's static field");
        }
    }
}
