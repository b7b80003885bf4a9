public class Shared {
    public static final String ORIGIN = "second";
}
