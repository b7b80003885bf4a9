public class Settings {
    public static final String LIMIT = "none";
    public static int count = 3;

    static {
        System.out.println("Settings initialised");
    }

    public volatile long size;
    protected transient boolean enabled;
    private final Object name = "initial";
}
