import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

class Main {
    static Callable<Object> again;

    static Object down() {
        return down();
    }

    static Object reflect() throws Exception {
        return Main.class.getDeclaredMethod("reflect").invoke(null);
    }

    static void attempt(Callable<Object> action) {
        try {
            action.call();
        } catch (Throwable thrown) {
            while (thrown.getCause() != null) {
                thrown = thrown.getCause();
            }
            System.out.println(thrown.getClass().getName());
        }
    }

    public static void main(String[] args) {
        if (args[0].equals("recurse")) {
            recurse();
        } else {
            allocate();
        }
    }

    static void recurse() {
        attempt(Main::down);
        attempt(again = () -> again.call());
        attempt(Main::reflect);
        attempt(() -> new Object() {
            @Override
            public String toString() {
                return "" + this;
            }
        }.toString());
        attempt(() -> new ClassLoader() {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                return Class.forName("C" + (Integer.parseInt(name.substring(1)) + 1), false, this);
            }
        }.loadClass("C0"));
    }

    static void allocate() {
        attempt(() -> new long[Integer.MAX_VALUE]);
        attempt(() -> new byte[1 << 15][1 << 15]);
        attempt(() -> {
            for (Object[] list = null; ; ) {
                list = new Object[] {list};
            }
        });
        attempt(() -> {
            for (String text = "x"; ; ) {
                text += text;
            }
        });
        attempt(() -> {
            for (List<Object> loaders = new ArrayList<>(); ; ) {
                loaders.add(new ClassLoader() {});
            }
        });
    }
}
