/** Does nothing, so that running it is one cold start of a JVM. */
public class Start {
    public static void main(String[] args) {}
}
