public class Widget {
    private final String text;

    public Widget() {
        throw new IllegalStateException();
    }

    public Widget(String name, int size) {
        text = name + size;
    }

    private Widget(String name) {
        this(name, 0);
    }

    @Override
    public String toString() {
        return text;
    }
}
