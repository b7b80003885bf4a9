import java.util.concurrent.Callable;

public class Greeter implements Callable<String> {
    static final class Words {
        static String pick(StringBuilder start) {
            return start.append("plain").toString();
        }
    }

    @Override
    public String call() {
        return Words.pick(new StringBuilder("a class that is "));
    }
}
