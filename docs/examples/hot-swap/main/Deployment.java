import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.function.Supplier;

/** The folder from which the plugin is loaded. It starts with version 1. */
final class Deployment {
    static final File PLUGIN = new File("v1/Plugin.class");

    private Deployment() {}

    /** Loads the plugin as it is now. A loader defines a name only once, so this takes a new loader. */
    static Supplier<?> load() throws IOException, ReflectiveOperationException {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {PLUGIN.getParentFile().toURI().toURL()})) {
            return (Supplier<?>) loader.loadClass("Plugin").getConstructor().newInstance();
        }
    }

    /** Stands in for a developer who compiles version 2 a minute later. */
    static void upgrade() throws IOException {
        long before = PLUGIN.lastModified();
        Files.copy(new File("v2/Plugin.class").toPath(), PLUGIN.toPath(), StandardCopyOption.REPLACE_EXISTING);
        PLUGIN.setLastModified(before + 60_000);
    }
}
