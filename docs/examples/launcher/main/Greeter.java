/** A program to launch. */
public class Greeter {
    public static void main(String[] args) {
        String loader = Greeter.class.getClassLoader().getClass().getSimpleName();
        System.out.println("Hello, " + String.join(" and ", args) + ", from a class of " + loader);
    }
}
