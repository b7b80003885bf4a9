/** StringBuilder and StringBuffer. */
public class Main {
    public static void main(String[] args) {
        StringBuilder builder = new StringBuilder(4);
        builder.append("s").append('c').append(1).append(2L).append(0.5f).append(0.25).append(true);
        builder.append(new char[] {'x', 'y'}).append((Object) null).append("abcdef", 1, 3).append(new StringBuffer("!"));
        System.out.println(builder + " " + builder.length() + " " + builder.charAt(1));
        builder.setLength(4);
        builder.insert(0, "<").insert(1, 9).insert(2, '-').insert(builder.length(), false).setCharAt(0, '[');
        System.out.println(builder);
        System.out.println(builder.indexOf("s") + " " + builder.indexOf("s", 4) + " " + builder.lastIndexOf("s") + " " + builder.substring(3, 5));
        System.out.println(builder.deleteCharAt(0).delete(0, 2).replace(2, 4, "___").delete(7, 99).reverse().substring(1));
        System.out.println(new StringBuilder("a").appendCodePoint(0x1f600).reverse().codePointAt(0));
        System.out.println(new StringBuilder("a").equals(new StringBuilder("a")));
        Report.attempt("charAt", () -> builder.charAt(50));
        Report.attempt("insert", () -> builder.insert(50, "x"));

        StringBuffer buffer = new StringBuffer();
        buffer.append("loader").append(' ').append(7).append(8L).append(1.5).append(false).append(Main.class).insert(0, "a ");
        System.out.println(buffer + " " + buffer.length() + " " + buffer.indexOf("7") + " " + buffer.charAt(2));
        buffer.setLength(8);
        buffer.setCharAt(2, 'L');
        System.out.println(buffer.deleteCharAt(1).replace(0, 1, "Class").delete(0, 1).reverse().toString());
        CharSequence sequence = buffer;
        System.out.println(sequence.length() + " " + sequence.subSequence(1, 4));
    }
}
