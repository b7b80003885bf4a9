public class Order {
    static {
        System.out.println("Order initialised");
    }
}
