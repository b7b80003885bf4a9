package app;

import java.util.concurrent.Callable;

public class Checked implements Callable<Object> {
    @Override
    public Object call() {
        assert false : 42;
        return "unchecked";
    }

    public static class Nested implements Callable<Object> {
        @Override
        public Object call() {
            assert false;
            return "unchecked";
        }
    }
}
