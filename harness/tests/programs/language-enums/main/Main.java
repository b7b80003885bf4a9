import java.util.Arrays;
import java.util.function.Supplier;

/** Enums with state, constant bodies and interfaces, and the members of Enum. */
public class Main {
    enum Order implements Supplier<String> {
        PARENT_FIRST(1),
        CHILD_FIRST(2) {
            @Override
            public String get() {
                return "own path, then " + super.get();
            }

            @Override
            public String toString() {
                return "child-first";
            }
        };

        static {
            System.out.println("constants: " + values().length);
        }

        final int weight;

        Order(int weight) {
            this.weight = weight;
            System.out.println("making " + name());
        }

        @Override
        public String get() {
            return "parent";
        }
    }

    public static void main(String[] args) {
        System.out.println(Order.class.isEnum() + " " + Order.class.getSuperclass().getName());
        for (Order order : Order.values()) {
            System.out.println(order + " " + order.name() + " " + order.ordinal() + " " + order.weight + " " + order.get());
            System.out.println(order.getClass().getName() + " " + order.getClass().isEnum() + " " + order.getDeclaringClass().getName());
        }
        Order.values()[0] = null;
        System.out.println(Arrays.toString(Order.values()) + Arrays.toString(Order.class.getEnumConstants()));
        System.out.println(Order.PARENT_FIRST.compareTo(Order.CHILD_FIRST) + " " + Order.PARENT_FIRST.equals(Order.valueOf("PARENT_FIRST")));
        System.out.println(String.class.getEnumConstants() == null);
        Report.attempt("known", () -> Enum.valueOf(Order.class, "CHILD_FIRST"));
        Report.attempt("unknown", () -> Order.valueOf("child-first"));
        Report.attempt("null", () -> Order.valueOf(null));
    }
}
