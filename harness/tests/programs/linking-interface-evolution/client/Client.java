public class Client implements Listener {
    @Override
    public String kept() {
        return "client";
    }
}
