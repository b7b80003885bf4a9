import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** A watcher that makes a new URLClassLoader only when a file of its folder is newer. */
public class Main {
    static final File LIVE = new File("live");
    static URLClassLoader loader;
    static long loadedAt;

    static void publish(String version, long time) throws Exception {
        for (File source : new File(version).listFiles((folder, name) -> name.endsWith(".class"))) {
            File target = new File(LIVE, source.getName());
            Files.copy(source.toPath(), target.toPath(), StandardCopyOption.REPLACE_EXISTING);
            target.setLastModified(time);
        }
    }

    static Object serve() throws Exception {
        long newest = 0;
        for (File file : LIVE.listFiles(File::isFile)) {
            newest = Math.max(newest, file.lastModified());
        }
        if (newest > loadedAt) {
            if (loader != null) {
                loader.close();
            }
            loader = new URLClassLoader(new URL[] {LIVE.toURI().toURL()});
            loadedAt = newest;
        }
        return Plugins.call(loader, "Page");
    }

    public static void main(String[] args) throws Exception {
        LIVE.mkdir();
        List<Object> served = new ArrayList<>();
        publish("v1", 1000000);
        served.add(serve());
        served.add(serve());
        publish("v2", 1000000);
        served.add(serve());
        publish("v2", 2000000);
        served.add(serve());
        System.out.println(served);
    }
}
