public class Library {
    @Override
    public String toString() {
        return "library 1";
    }
}
