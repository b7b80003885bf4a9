public interface Listener {
    String kept();

    default String losesDefault() {
        return "default";
    }
}
