import java.io.File;
import java.net.URL;
import org.apache.tools.ant.AntClassLoader;

/** Ant's loader in its child-first mode. */
public class AntLoaders {
    public static ClassLoader create(URL[] path, ClassLoader parent) throws Exception {
        AntClassLoader loader = new AntClassLoader(parent, false);
        for (URL url : path) loader.addPathComponent(new File(url.toURI()));
        return loader;
    }
}
