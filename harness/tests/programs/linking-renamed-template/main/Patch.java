/** Edits class files without parsing them. */
final class Patch {
    /** Replaces each string constant that equals {@code from}. */
    static byte[] constant(byte[] bytes, String from, String to) throws Exception {
        return new String(bytes, "ISO-8859-1").replace(entry(from), entry(to)).getBytes("ISO-8859-1");
    }

    private static String entry(String text) {
        return "\1" + (char) (text.length() >> 8) + (char) (text.length() & 255) + text;
    }
}
