/** A nested class that another loader defines loses access to its outer class's private members. */
public class Main {
    public static void main(String[] args) {
        Report.attempt("together", () -> Plugins.call(new ModuleLoader("plugin"), "Outer$Peek"));
        ModuleLoader split = new ModuleLoader("plugin").importing("Outer", new ModuleLoader("plugin"));
        Report.attempt("split", () -> Plugins.call(split, "Outer$Peek"));
    }
}
