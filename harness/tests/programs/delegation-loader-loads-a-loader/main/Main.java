/** A loader whose own class comes from another loader: that one is not its parent. */
public class Main {
    public static void main(String[] args) throws Exception {
        ClassLoader framework = new DirLoader("framework", Main.class.getClassLoader(), "framework");
        ClassLoader bundle = (ClassLoader) Plugins.create(framework, "BundleLoader");
        System.out.println(bundle.getClass().getClassLoader() + " " + (bundle.getParent() == Main.class.getClassLoader()));
        System.out.println(Plugins.call(bundle, "Activator"));
    }
}
