package loaderspec.pipe;

/** The form of the lines that the harness reads. */
public final class Lines {
    /** Tells our lines from whatever else a JVM prints. */
    public static final String MARK = "\u001e";

    private Lines() {}

    /** Makes any text one line. */
    public static String escape(String text) {
        if (text.indexOf('\n') < 0 && text.indexOf('\\') < 0) return text;
        return text.replace("\\", "\\\\").replace("\n", "\\n");
    }

    /** The lines by which the harness learns which JVM this is. */
    public static String[] greeting() {
        return new String[] {
            property("java.specification.version"),
            property("java.version"),
            property("java.vm.name"),
            "ready",
        };
    }

    private static String property(String name) {
        return "property " + name + " " + System.getProperty(name, "");
    }
}
