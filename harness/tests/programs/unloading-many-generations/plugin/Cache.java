public class Cache {
    static final Object[] SLOTS = new Object[10000];

    public Cache() {
        SLOTS[0] = this;
    }
}
