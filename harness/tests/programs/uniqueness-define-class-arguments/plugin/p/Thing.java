package p;

public class Thing {
    @Override
    public String toString() {
        return "a thing";
    }
}
