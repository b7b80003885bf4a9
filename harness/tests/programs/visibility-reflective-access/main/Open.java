public class Open {
    public static int everyone() {
        return 1;
    }

    protected static int subclasses() {
        return 2;
    }

    static int neighbours() {
        return 3;
    }
}
