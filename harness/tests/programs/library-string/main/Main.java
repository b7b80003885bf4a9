import java.util.Arrays;

/** The everyday members of String. */
public class Main {
    static void show(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }

    public static void main(String[] args) throws Exception {
        String name = "org.example.Plugin$Task";
        show(name.length(), name.isEmpty(), name.charAt(3), name.codePointAt(0), name.hashCode());
        show(name.indexOf('.'), name.indexOf('.', 4), name.indexOf("Plug"), name.indexOf("e", 5), name.indexOf("none"));
        show(name.lastIndexOf('.'), name.lastIndexOf('.', 10), name.lastIndexOf("a"), name.contains("$"));
        show(name.startsWith("org."), name.startsWith("example", 4), name.endsWith("Task"), name.regionMatches(4, "an example", 3, 7));
        show(name.substring(12), name.substring(4, 11), name.subSequence(0, 3), name.concat(".class"));
        show(name.replace('.', '/'), name.replace("example", "x"), name.toUpperCase(), name.toLowerCase(), " \t padded\n".trim());
        show("a".compareTo("c"), "abc".compareTo("a"), "A".compareToIgnoreCase("a"), "Jar".equalsIgnoreCase("jAR"), "a".equals(null));
        show(name.split("\\."), "a,b,,c,,".split(","), "a,b,,".split(",", -1), "k=v=w".split("=", 2), " a  b".split("\\s+"), "abc".split(""));
        show(name.matches("[a-z.]+[A-Z].*"), name.replaceAll("[aeiou]", "_"), name.replaceFirst("(\\w+)\\.(\\w+)", "$2.$1"));
        show(String.join("/", "a", "b"), String.join(", ", Arrays.asList("x", "y")), "ab".contentEquals(new StringBuilder("ab")));
        char[] letters = "loader".toCharArray();
        "HE".getChars(0, 2, letters, 0);
        show(new String(letters), new String(letters, 2, 3), String.valueOf(letters), String.valueOf((Object) null));
        show(String.valueOf(1), String.valueOf(2L), String.valueOf(0.5f), String.valueOf(0.25), String.valueOf('c'), String.valueOf(true));

        String wide = "\u00e9\u4e16\ud83d\ude00";
        byte[] encoded = wide.getBytes("UTF-8");
        show(wide.length(), wide.codePointAt(2), encoded, new String(encoded, "UTF-8").equals(wide), "\u00e9".getBytes("ISO-8859-1"));
        show("abc".getBytes(), new String(new byte[] {104, 105}), new String(new byte[] {104, 105, 33}, 1, 2), "a\0b".length());
        String built = new String("loader");
        show(built == "loader", built.intern() == "loader", built.equals("loader"));
        Report.attempt("charAt", () -> name.charAt(99));
        Report.attempt("substring", () -> name.substring(3, 2));
        Report.attempt("charset", () -> name.getBytes("no-such-charset"));
    }
}
