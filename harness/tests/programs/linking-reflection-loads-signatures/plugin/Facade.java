public class Facade {
    public int count;
    public Optional exposed;

    public Facade() {}

    Facade(Optional[] options) {}

    void check() throws Optional {}

    @Override
    public String toString() {
        return "works";
    }
}
