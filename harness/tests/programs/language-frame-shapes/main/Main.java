import java.util.function.Supplier;

/** Shapes that stress frames: wide values on the stack, loops around handlers, and conditionals inside new. */
public class Main {
    static long total;
    double ratio;
    final String label;

    Main(boolean first, String label) {
        this(first ? label : label == null ? "none" : label + label);
    }

    Main(String label) {
        this.label = label;
    }

    static Object pick(int n) {
        return n == 0 ? new StringBuilder("builder") : n == 1 ? new int[0].length : n == 2 ? null : (Object) 'c';
    }

    @SuppressWarnings("finally")
    static int jumps() {
        int seen = 0;
        for (int i = 0; i < 5; i++) {
            try {
                try {
                    if (i == 1) {
                        continue;
                    }
                    seen += 10 / (i - 2);
                } finally {
                    if (i == 3) {
                        break;
                    }
                    seen += 100;
                }
            } catch (ArithmeticException e) {
                seen += 1000;
            }
        }
        try {
            throw new IllegalStateException();
        } finally {
            return seen;
        }
    }

    static long mixed(byte b, long l, float f, double d, char c, long m, boolean z, short s) {
        return z ? b + l + (long) (f * d) + c + m + s : 0;
    }

    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static int depth(int n) {
        return n == 0 ? 0 : 1 + depth(n - 1);
    }

    public static void main(String[] args) {
        Main main = new Main(args.length > 0, args.length > 1 ? null : "ab");
        System.out.println(main.label + " " + (total = (long) (main.ratio += 2.5) << 40) + " " + main.ratio++ + " " + total--);
        for (int n = 0; n < 4; n++) {
            System.out.println(pick(n));
        }
        System.out.println(jumps() + " " + mixed((byte) -1, 1L << 35, 1.5f, 4, 'A', -7, true, (short) 9) + " " + fibonacci(22) + " " + depth(3000));

        Integer boxed = 1;
        Character letter = 'a';
        Long[] longs = {1L};
        boxed += boxed++ + letter++;
        longs[0] <<= boxed;
        Object promoted = args.length == 0 ? boxed : (Double) 2.0;
        System.out.println(boxed + " " + letter + " " + longs[0] + " " + promoted);

        String text = null;
        text += null;
        text += 1 + 2 + "" + 1 + 2 + 'c' + (char) ('c' + 1) + 1.0 / 3 + 1e10f;
        Supplier<Supplier<String>> nested = () -> () -> main.label + total;
        System.out.println(text + nested.get().get());
    }
}
