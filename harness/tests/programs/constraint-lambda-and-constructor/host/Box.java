public class Box {
    public Box(Item item) {}

    public static String fire(Listener listener) {
        return listener.on(new Item());
    }

    public static String weigh(Item item) {
        return "weighed";
    }
}
