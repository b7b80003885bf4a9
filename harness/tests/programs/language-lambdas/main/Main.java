import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;

/** Lambdas capture values of every width, and Function composes. */
public class Main {
    interface Combiner {
        double combine(int a, long b, float c);

        default Combiner doubled() {
            return (a, b, c) -> 2 * combine(a, b, c);
        }
    }

    interface Marker {}

    private int calls;

    Runnable counter() {
        return () -> calls++;
    }

    @SuppressWarnings("unchecked")
    static Object applyUnchecked(Function<?, ?> function, Object argument) {
        return ((Function<Object, Object>) function).apply(argument);
    }

    public static void main(String[] args) throws Exception {
        long wide = args.length + (1L << 33);
        double half = args.length + 0.5;
        char letter = (char) ('q' + args.length);
        Callable<String> captured = () -> wide + " " + letter + " " + half;
        System.out.println(captured.call());

        Combiner sum = (a, b, c) -> a + b + c + half;
        System.out.println(sum.doubled().combine(1, 2, 0.25f));

        Main owner = new Main();
        owner.counter().run();
        owner.counter().run();
        System.out.println(owner.calls);

        List<Supplier<Integer>> squares = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            int n = i;
            squares.add(() -> n * n);
        }
        for (Supplier<Integer> square : squares) {
            System.out.println(square.get());
        }

        Function<Integer, Function<Integer, Integer>> plus = a -> b -> a + b;
        Function<Integer, Integer> triple = n -> 3 * n;
        System.out.println(plus.apply(1).andThen(triple).apply(4) + " " + plus.apply(1).compose(triple).apply(4));
        System.out.println(Function.<String>identity().apply("same"));

        Runnable marked = (Runnable & Marker) () -> System.out.println("marked");
        marked.run();
        System.out.println((marked instanceof Marker) + " " + (marked.getClass().getClassLoader() == Main.class.getClassLoader()));
        Report.attempt("wrong argument", () -> applyUnchecked(triple, "three"));
        Report.attempt("null argument", () -> triple.apply(null));
    }
}
