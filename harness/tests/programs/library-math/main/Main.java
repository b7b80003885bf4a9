import java.util.Arrays;

/** Math, on arguments whose results are exact or are rounded here. */
public class Main {
    static void show(Object... values) {
        System.out.println(Arrays.toString(values));
    }

    static long millionths(double value) {
        return Math.round(value * 1e6);
    }

    public static void main(String[] args) {
        show(Math.abs(-3), Math.abs(Integer.MIN_VALUE), Math.abs(-4L), Math.abs(-0.5f), Math.abs(-0.0));
        show(Math.max(1, 2), Math.min(1, 2), Math.max(1L, -2L), Math.min(1L, -2L), Math.max(1f, Float.NaN), Math.min(0.0, -0.0), Math.max(0.0, -0.0));
        for (double value : new double[] {2.5, -2.5, 3.5, -0.2, 0.49999999999999994, Double.NaN}) {
            show(Math.floor(value), Math.ceil(value), Math.rint(value), Math.round(value), Math.round((float) value), Math.signum(value));
        }
        show(Math.sqrt(2), Math.sqrt(-1), Math.cbrt(27), Math.pow(2, 10), Math.pow(2, -1), Math.pow(1, Double.NaN), Math.hypot(3, 4), Math.log10(1000));
        show(millionths(Math.exp(1)), millionths(Math.log(10)), millionths(Math.sin(1)), millionths(Math.cos(1)), millionths(Math.tan(1)));
        show(millionths(Math.atan2(1, 2)), millionths(Math.asin(0.5)), millionths(Math.toDegrees(Math.PI)), millionths(Math.toRadians(90)));
        show(Math.floorDiv(-7, 2), Math.floorMod(-7, 2), Math.floorMod(7, -2), Math.floorDiv(-7L, 2L), Math.floorMod(-7L, 3L));
        show(Math.addExact(1, 2), Math.subtractExact(1L, 2L), Math.multiplyExact(3, 4), Math.toIntExact(5L), Math.negateExact(6));
        Report.attempt("addExact", () -> Math.addExact(Integer.MAX_VALUE, 1));
        Report.attempt("multiplyExact", () -> Math.multiplyExact(1L << 32, 1L << 32));
        Report.attempt("toIntExact", () -> Math.toIntExact(1L << 31));
        Report.attempt("floorMod", () -> Math.floorMod(1, 0));
        double random = Math.random();
        show(random >= 0 && random < 1);
    }
}
