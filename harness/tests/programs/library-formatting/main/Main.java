/** String.format, printf, and print for each type. */
public class Main {
    public static void main(String[] args) {
        System.out.println(String.format("%s has %d classes, %b, %c, 100%%", "app", 3, true, 'x'));
        System.out.println(String.format("[%8s] [%-8s] [%.3s] [%S] [%s]", "right", "left", "truncated", "loud", null));
        System.out.println(String.format("[%5d] [%-5d] [%05d] [%+d] [%,d]", 42, 42, -42, 7, 1234567890123L));
        System.out.println(String.format("%x %X %08x %02x %o", 255, 0xcafebabe, 48879L, (byte) -2, 8));
        System.out.println(String.format("%f %.2f %8.3f %.0f %.1f", 1.5, 2.345, -3.14159f, 2.5, 0.25));
        System.out.println(String.format("%2$s before %1$s", "first", "second"));
        System.out.printf("%s=%d%n", "count", 2);
        System.out.format("%s%n", Main.class);
        Report.attempt("wrong type", () -> String.format("%d", "text"));
        Report.attempt("too few", () -> String.format("%s %s", "one"));

        System.out.print(true);
        System.out.print('c');
        System.out.print(1);
        System.out.print(2L);
        System.out.print(3.5f);
        System.out.print(4.5);
        System.out.print(new char[] {'o', 'k'});
        System.out.print((String) null);
        System.out.print((Object) null);
        System.out.println();
        System.out.println('c');
        System.out.println(2L);
        System.out.println(new char[] {'o', 'k'});
        System.out.write('!');
        System.out.write(new byte[] {'a', 'b', '\n'}, 1, 2);
        System.out.flush();
        System.err.println("not part of the output");
        byte small = -1;
        Object nothing = null;
        System.out.println("\1 and \2 are text: ".substring(9) + small + 'c' + 1.0f + 2L + nothing + (short) 3 + false + "\1".length());
    }
}
