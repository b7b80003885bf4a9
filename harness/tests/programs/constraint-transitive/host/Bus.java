public class Bus {
    public static String post(Event event) {
        return "posted";
    }
}
