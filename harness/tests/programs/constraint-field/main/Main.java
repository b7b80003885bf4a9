/** A field's type is constrained like a method's, by its element type if it is an array. */
public class Main {
    public static void main(String[] args) throws Exception {
        for (boolean shared : new boolean[] {true, false}) {
            ModuleLoader host = new ModuleLoader("host");
            ModuleLoader plugin = new ModuleLoader("plugin").importing("Registry", host);
            if (shared) {
                plugin.importing("Entry", host);
            }
            Class.forName("Entry", false, plugin);
            Report.attempt("shared " + shared + ", count", () -> Plugins.call(plugin, "Counts"));
            Report.attempt("shared " + shared + ", entries", () -> Plugins.call(plugin, "Lists"));
            Report.attempt("shared " + shared + ", by reflection", () -> plugin.loadClass("Registry").getField("entries").getType());
        }
    }
}
