/** Two plugins that never meet are tied together by the host that both call. */
public class Main {
    public static void main(String[] args) throws Exception {
        ModuleLoader host = new ModuleLoader("host");
        ModuleLoader left = new ModuleLoader("plugin").importing("Bus", host);
        ModuleLoader right = new ModuleLoader("plugin").importing("Bus", host);
        Report.attempt("left posts", () -> Plugins.call(left, "Poster"));
        Report.attempt("right posts", () -> Plugins.call(right, "Poster"));
        System.out.println(host.knows("Event") + " " + left.knows("Event") + " " + right.knows("Event"));
        Report.attempt("left loads its own", () -> Class.forName("Event", false, left));
        Report.attempt("right loads its own", () -> Class.forName("Event", false, right));
        right.importing("Event", left);
        Report.attempt("right takes left's", () -> Class.forName("Event", false, right).getClassLoader() == left);
        Report.attempt("host loads its own", () -> Class.forName("Event", false, host));
    }
}
