/** Every int and long operator, at the values where it wraps, truncates or masks. */
public class Main {
    static void ints(int a, int b) {
        System.out.println((a + b) + " " + (a - b) + " " + a * b + " " + a / b + " " + a % b + " " + -a);
        System.out.println((a & b) + " " + (a | b) + " " + (a ^ b) + " " + ~a + " " + (a << b) + " " + (a >> b) + " " + (a >>> b));
        System.out.println((a < b) + " " + (a <= b) + " " + (a == b) + " " + (a != b) + " " + (a >= b) + " " + (a > b));
    }

    static void longs(long a, long b) {
        System.out.println((a + b) + " " + (a - b) + " " + a * b + " " + a / b + " " + a % b + " " + -a);
        System.out.println((a & b) + " " + (a | b) + " " + (a ^ b) + " " + ~a + " " + (a << b) + " " + (a >> b) + " " + (a >>> b));
        System.out.println((a < b) + " " + (a <= b) + " " + (a == b) + " " + (a != b) + " " + (a >= b) + " " + (a > b));
    }

    public static void main(String[] args) {
        ints(7, 2);
        ints(-7, 2);
        ints(7, -33);
        ints(Integer.MIN_VALUE, -1);
        ints(Integer.MAX_VALUE, 32);
        longs(-7, 2);
        longs(1L << 40, 65);
        longs(Long.MIN_VALUE, -1);
        longs(Long.MAX_VALUE, Long.MAX_VALUE);
        int zero = args.length;
        try {
            ints(1, zero);
        } catch (ArithmeticException e) {
            System.out.println("int division by zero");
        }
        try {
            System.out.println(1L % zero);
        } catch (ArithmeticException e) {
            System.out.println("long remainder by zero");
        }
        int counter = 5;
        counter += 1000;
        counter -= 40000;
        System.out.println(counter++ + ++counter - counter-- - --counter);
        System.out.println(counter);
    }
}
