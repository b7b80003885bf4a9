import java.net.URL;
import org.pf4j.DefaultPluginDescriptor;
import org.pf4j.PluginClassLoader;

/** pf4j's loader for a plugin without dependencies. */
public class Pf4jLoaders {
    public static ClassLoader create(URL[] path, ClassLoader parent) {
        PluginClassLoader loader = new PluginClassLoader(null, new DefaultPluginDescriptor(), parent);
        for (URL url : path) loader.addURL(url);
        return loader;
    }
}
