public class Base {
    public Object name() {
        return "base";
    }

    public void inherited() {}
}
