/** Two modules import from each other, and their classes call back and forth. */
public class Main {
    public static void main(String[] args) throws Exception {
        ModuleLoader even = new ModuleLoader("even");
        ModuleLoader odd = new ModuleLoader("odd").importing("Even", even);
        even.importing("Odd", odd);
        System.out.println(even.knows("Odd") + " " + odd.knows("Even"));
        System.out.println(Plugins.call(odd, "Even"));
        System.out.println(even.knows("Odd") + " " + odd.knows("Even"));
        System.out.println(even.loadClass("Odd").getClassLoader() + " " + odd.loadClass("Even").getClassLoader());
    }
}
