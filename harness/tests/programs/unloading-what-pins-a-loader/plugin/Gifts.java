public class Gifts {
    public static final String TEXT = "text";
    public static final Runnable LAMBDA = () -> {};
    public static final Exception FAILURE = new IllegalStateException();
}
