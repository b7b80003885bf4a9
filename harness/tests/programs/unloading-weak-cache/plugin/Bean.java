public class Bean {
    public String name() {
        return "bean";
    }
}
