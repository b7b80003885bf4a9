import java.util.function.Function;

public class Worker implements Runnable, Function<Runnable, String> {
    @Override
    public void run() {
        throw new Failure();
    }

    @Override
    public String apply(Runnable task) {
        try {
            task.run();
            return "nothing thrown";
        } catch (Failure e) {
            return "caught as Failure";
        } catch (RuntimeException e) {
            return "missed " + e + " of " + e.getClass().getClassLoader();
        }
    }
}
