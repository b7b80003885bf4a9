/** Counts in a static field, which lasts only as long as its class. */
public class Counter implements Runnable {
    private static int count;

    @Override
    public void run() {
        System.out.println(++count);
    }
}
