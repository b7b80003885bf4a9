/** Float and double operators and their text, with signed zeros, infinities and NaN. */
public class Main {
    static void floats(float a, float b) {
        System.out.println((a + b) + " " + (a - b) + " " + a * b + " " + a / b + " " + a % b + " " + -a);
        System.out.println((a < b) + " " + (a <= b) + " " + (a == b) + " " + (a != b) + " " + (a >= b) + " " + (a > b));
    }

    static void doubles(double a, double b) {
        System.out.println((a + b) + " " + (a - b) + " " + a * b + " " + a / b + " " + a % b + " " + -a);
        System.out.println((a < b) + " " + (a <= b) + " " + (a == b) + " " + (a != b) + " " + (a >= b) + " " + (a > b));
    }

    public static void main(String[] args) {
        floats(0.1f, 0.2f);
        floats(-5.5f, 2f);
        floats(0f, -0f);
        floats(Float.NaN, 1f);
        floats(Float.MAX_VALUE, 0.5f);
        doubles(0.1, 0.2);
        doubles(-5.5, 2);
        doubles(0.0, -0.0);
        doubles(1, Double.NaN);
        doubles(3, Double.POSITIVE_INFINITY);
        for (double value : new double[] {1, 100, 9999999, 1e7, 123456789.125, 0.001, 0.0009, 1e-10, Double.MIN_VALUE, Double.MAX_VALUE}) {
            System.out.println(value);
        }
        for (float value : new float[] {1, 1e7f, 1.5e-5f, 0.33333334f, Float.MIN_VALUE}) {
            System.out.println(value);
        }
    }
}
