import java.util.function.Supplier;

/** Keeps the plugin until its file changes. */
public class OnChange {
    private static Supplier<?> plugin;
    private static long loadedStamp;

    public static void main(String[] args) throws Exception {
        for (int round = 1; round <= 4; round++) {
            if (round == 3) {
                Deployment.upgrade();
            }
            long stamp = Deployment.PLUGIN.lastModified();
            if (stamp != loadedStamp) {
                plugin = Deployment.load();
                loadedStamp = stamp;
            }
            System.out.println(plugin.get());
        }
        System.gc();
    }
}
