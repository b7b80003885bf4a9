import java.util.concurrent.Callable;

public class Activator implements Callable<String> {
    @Override
    public String call() {
        try {
            return "sees " + Class.forName("BundleLoader");
        } catch (ClassNotFoundException e) {
            return getClass().getClassLoader() + " cannot see its own class";
        }
    }
}
