import java.net.URL;
import org.eclipse.jetty.webapp.WebAppClassLoader;
import org.eclipse.jetty.webapp.WebAppContext;

/** Jetty's loader for a web application. */
public class JettyLoaders {
    public static ClassLoader create(URL[] path, ClassLoader parent) throws Exception {
        WebAppClassLoader loader = new WebAppClassLoader(parent, new WebAppContext());
        for (URL url : path) loader.addClassPath(url.toString());
        return loader;
    }
}
