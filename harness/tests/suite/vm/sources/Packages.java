import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;

public class Main {
    public static class Asserting implements Runnable {
        @Override
        public void run() {
            assert false : "checked";
            System.out.println("not checked");
        }
    }

    static class Defining extends ClassLoader {
        Package define(String name) {
            return definePackage(name, null, null, null, null, null, null, null);
        }

        void run() throws Exception {
            byte[] bytes = Files.readAllBytes(Paths.get("Main$Asserting.class"));
            Class<?> asserting = defineClass(null, bytes, 0, bytes.length);
            System.out.println(asserting.getPackage() == getDefinedPackage(""));
            try {
                ((Runnable) asserting.getConstructor().newInstance()).run();
            } catch (AssertionError e) {
                System.out.println(e.getMessage());
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Defining loader = new Defining();
        System.out.println(loader.getDefinedPackage("p.q") + " " + loader.getDefinedPackage(""));
        System.out.println((loader.define("p.q") == loader.getDefinedPackage("p.q")) + " " + loader.define("r").isSealed());
        try {
            loader.define("p.q");
        } catch (IllegalArgumentException e) {
            System.out.println("defined twice");
        }
        System.out.println(String.class.getPackage() + " " + String.class.getPackage().isSealed());
        loader.run();

        loader = new Defining();
        loader.setDefaultAssertionStatus(true);
        loader.run();
        loader = new Defining();
        loader.setPackageAssertionStatus(null, true);
        loader.setClassAssertionStatus("Main$Asserting", false);
        loader.run();

        Class<?> anonymous = new Object() {}.getClass();
        System.out.println(anonymous.getEnclosingMethod() + " " + anonymous.getEnclosingConstructor());
        System.out.println(Arrays.toString(Main.class.getClasses()));
    }
}
