public class Outer {
    public static class Nested {}

    public class Inner {}

    protected interface Hook {}

    public static Object anonymous() {
        return new Object() {};
    }

    public static Object local() {
        class Local {}
        return new Local();
    }
}
