public interface Listener {
    String on(Item item);
}
