package loaderspec.export;

import loaderspec.pipe.Lines;

/** Tells {@code conformance --isolated} which JVM it is testing. */
public final class Greeting {
    private Greeting() {}

    /** Takes no arguments. */
    public static void main(String[] arguments) {
        for (String line : Lines.greeting()) System.out.println(Lines.MARK + Lines.escape(line));
    }
}
