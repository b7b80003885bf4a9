public interface Listener {
    default String kept() {
        return "default";
    }

    default String gainsDefault() {
        return "default, then " + kept();
    }

    String losesDefault();

    String added();
}
