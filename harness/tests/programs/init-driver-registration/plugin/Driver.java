public class Driver {
    static {
        Main.DRIVERS.add(Driver.class.getClassLoader());
    }
}
