/** Uses Counter twice with a collection in between. It names the class only in a string, so nothing here holds it. */
public class CountTwice {
    public static void main(String[] args) throws ReflectiveOperationException {
        count();
        System.gc();
        count();
    }

    private static void count() throws ReflectiveOperationException {
        ((Runnable) Class.forName("Counter").getConstructor().newInstance()).run();
    }
}
