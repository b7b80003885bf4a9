public class Extra {
    public static final String ORIGIN = "second";
}
