/** Constructors, lambdas and method references are constrained like ordinary calls and overrides. */
public class Main {
    static String outcome(boolean shared, String name) throws Exception {
        ModuleLoader host = new ModuleLoader("host");
        ModuleLoader plugin = new ModuleLoader("plugin").importing("Box", host).importing("Listener", host);
        if (shared) {
            plugin.importing("Item", host);
        }
        Class.forName("Item", false, host);
        Class.forName("Item", false, plugin);
        try {
            return String.valueOf(Plugins.call(plugin, name));
        } catch (LinkageError | InternalError e) {
            // From JDK 17 on, the refusal of a lambda's class arrives as an InternalError.
            return "refused";
        }
    }

    public static void main(String[] args) throws Exception {
        for (String name : new String[] {"Constructs", "Listens", "Refers"}) {
            System.out.println(name + ": " + outcome(true, name) + ", " + outcome(false, name));
        }
    }
}
