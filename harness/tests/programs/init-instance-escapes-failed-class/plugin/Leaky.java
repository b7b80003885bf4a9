import java.util.concurrent.Callable;

public class Leaky implements Callable<Object> {
    public static int count = 5;
    public int size = 3;

    public static class Child extends Leaky {
        public static int own = 9;
    }

    static {
        Main.ESCAPED.add(new Leaky());
        Main.ESCAPED.add(new Child());
        Main.ESCAPED.add(() -> "lambda ran");
        Main.ESCAPED.add(Leaky::read);
        if (count > 0) {
            throw new IllegalStateException();
        }
    }

    static Object read() {
        return count;
    }

    @Override
    public Object call() {
        return size;
    }
}
