/** Widening and narrowing between all primitive types. */
public class Main {
    static void fromDouble(double d) {
        System.out.println((byte) d + " " + (short) d + " " + (int) (char) d + " " + (int) d + " " + (long) d + " " + (float) d);
    }

    static void fromFloat(float f) {
        System.out.println((byte) f + " " + (int) f + " " + (long) f + " " + (double) f);
    }

    static void fromLong(long l) {
        System.out.println((byte) l + " " + (short) l + " " + (int) (char) l + " " + (int) l + " " + (long) (float) l + " " + (long) (double) l);
    }

    static void fromInt(int i) {
        System.out.println((byte) i + " " + (short) i + " " + (int) (char) i + " " + (long) i + " " + (int) (float) i + " " + (double) i);
    }

    public static void main(String[] args) {
        for (double d : new double[] {3.99, -3.99, 300.5, 1e10, -1e300, Double.NaN}) {
            fromDouble(d);
            fromFloat((float) d);
        }
        for (long l : new long[] {-1, 128, 65536 + 32768, 16777217, (1L << 53) + 1, Long.MIN_VALUE}) {
            fromLong(l);
            fromInt((int) l);
        }
        byte small = 127;
        small++;
        short medium = -1;
        medium >>>= 1;
        char letter = 'a';
        letter += 2;
        System.out.println(small + " " + medium + " " + letter + " " + (letter + 1) + " " + (char) (letter + 1));
    }
}
