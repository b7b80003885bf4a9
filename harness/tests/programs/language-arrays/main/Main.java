import java.util.Arrays;

/** Arrays of every element type: defaults, compound stores, copies, covariance and each way to fail. */
public class Main {
    static long field;

    public static void main(String[] args) {
        boolean[] z = new boolean[2];
        byte[] b = {127, 0};
        char[] c = {'a', '\uffff'};
        short[] s = {Short.MIN_VALUE, 0};
        int[] i = new int[2];
        long[] j = new long[2];
        float[] f = new float[2];
        double[] d = new double[2];
        z[1] ^= true;
        b[1] = ++b[0];
        s[1] = s[0]--;
        i[0] = i[1] = c[1];
        field = j[0] = j[1]++ + 5;
        f[0] = f[1] += 1.5f;
        d[0] = d[1]-- - field++;
        System.out.println(Arrays.deepToString(new Object[] {z, b, s, i, j, f, d}) + c[0] + field);

        int[][][] cube = new int[2][3][];
        cube[1][2] = new int[] {4, 5};
        int[][][] shallow = cube.clone();
        shallow[1][0] = new int[0];
        shallow[0] = null;
        System.out.println(Arrays.deepToString(cube) + " " + cube.getClass().getName() + " " + cube.getClass().getSimpleName());

        Object[] strings = new String[1];
        Object grid = new long[1][1];
        System.out.println((grid instanceof Object[]) + " " + (grid instanceof Cloneable[]) + " " + (grid instanceof int[][])
                + " " + (strings instanceof Comparable<?>[]));
        int[] absent = null;
        Report.attempt("store", () -> strings[0] = 1);
        Report.attempt("store null", () -> strings[0] = null);
        Report.attempt("past the end", () -> d[2]);
        Report.attempt("before the start", () -> b[-1] = 1);
        Report.attempt("negative size", () -> new int[-1]);
        Report.attempt("negative inner size", () -> new int[0][-1]);
        Report.attempt("null", () -> absent.length);
        Report.attempt("cast", () -> (Integer[]) strings);
    }
}
