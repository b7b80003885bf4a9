import java.util.concurrent.Callable;

public class Template implements Callable<Object> {
    public static int left = 1;
    public static int right = 2;

    @Override
    public Object call() {
        return getClass().getName().concat(" says ").concat("hello");
    }
}
