public class Fast {
    public static final int VERSION = 2;

    static {
        System.out.println("Fast initialised");
    }

    public static String encode() {
        return "fast";
    }
}
