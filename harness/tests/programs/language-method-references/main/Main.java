import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Each kind of method reference, with the boxing and widening that adapts it. */
public class Main {
    interface IntToDouble {
        double apply(int value);
    }

    interface Named {
        String name();
    }

    static class Base implements Named {
        @Override
        public String name() {
            return "base";
        }
    }

    static class Derived extends Base {
        @Override
        public String name() {
            return "derived";
        }

        Supplier<String> inherited() {
            return super::name;
        }
    }

    static long twice(long value) {
        return 2 * value;
    }

    static int count(Object... values) {
        return values.length;
    }

    public static void main(String[] args) {
        Function<String, Integer> parse = Integer::parseInt;
        Function<String, Integer> length = String::length;
        Function<String, String> bound = "class "::concat;
        Function<Integer, Long> unboxAndWiden = Main::twice;
        IntToDouble widenBoth = Main::twice;
        Function<String, Integer> variable = Main::count;
        System.out.println(parse.apply("42") + " " + length.apply("loader") + " " + bound.apply("path"));
        System.out.println(unboxAndWiden.apply(21) + " " + widenBoth.apply(4) + " " + variable.apply("one"));

        Supplier<List<String>> lists = ArrayList::new;
        Function<String, StringBuilder> builders = StringBuilder::new;
        Function<Integer, int[]> arrays = int[]::new;
        Function<int[], int[]> copies = int[]::clone;
        System.out.println(lists.get() + " " + builders.apply("abc").reverse() + " " + Arrays.toString(arrays.andThen(copies).apply(2)));

        Function<Base, String> virtual = Base::name;
        Function<Named, String> throughInterface = Named::name;
        Supplier<Derived> maker = Derived::new;
        System.out.println(virtual.apply(maker.get()) + " " + throughInterface.apply(new Base()) + " " + maker.get().inherited().get());

        List<String> names = new ArrayList<>(Arrays.asList("a", "b"));
        Runnable resultDropped = names::size;
        resultDropped.run();
        names.forEach(System.out::println);
        Base absent = null;
        Report.attempt("null receiver when bound", () -> (Supplier<String>) absent::name);
        Report.attempt("null receiver when called", () -> virtual.apply(null));
    }
}
