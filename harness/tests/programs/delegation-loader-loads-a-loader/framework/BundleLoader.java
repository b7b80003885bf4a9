public class BundleLoader extends DirLoader {
    public BundleLoader() {
        super("bundle", ClassLoader.getSystemClassLoader(), "bundle");
    }
}
