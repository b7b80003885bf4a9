import java.util.concurrent.Callable;

public class Codec implements Callable<String> {
    static String probe() {
        try {
            return Class.forName("Fast", false, Codec.class.getClassLoader()).getName();
        } catch (ClassNotFoundException e) {
            return "absent";
        }
    }

    static String use() {
        try {
            return Fast.encode();
        } catch (NoClassDefFoundError e) {
            return "fallback after " + e.getCause().getClass().getName();
        }
    }

    @Override
    public String call() {
        Object nothing = null;
        return Fast.VERSION + " " + (nothing instanceof Fast) + " " + probe() + " " + use();
    }
}
