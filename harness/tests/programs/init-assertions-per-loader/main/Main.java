/** A loader's assertion settings are read when a class is initialised. */
public class Main {
    interface Setup {
        void apply(ClassLoader loader) throws Exception;
    }

    static void run(String label, Setup setup) {
        Report.attempt(label, () -> {
            ClassLoader loader = new DirLoader("plugin", null, "plugin");
            setup.apply(loader);
            Report.attempt("  outer", () -> Plugins.call(loader, "app.Checked"));
            Report.attempt("  nested", () -> Plugins.call(loader, "app.Checked$Nested"));
            return loader.loadClass("app.Checked").desiredAssertionStatus();
        });
    }

    public static void main(String[] args) {
        run("untouched", loader -> {});
        run("default", loader -> loader.setDefaultAssertionStatus(true));
        run("package", loader -> loader.setPackageAssertionStatus("app", true));
        run("class", loader -> loader.setClassAssertionStatus("app.Checked", true));
        run("too late", loader -> {
            Class.forName("app.Checked", true, loader);
            loader.setDefaultAssertionStatus(true);
        });
        run("cleared", loader -> {
            loader.setDefaultAssertionStatus(true);
            loader.clearAssertionStatus();
        });
    }
}
