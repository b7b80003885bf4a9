import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.loader.ParallelWebappClassLoader;
import org.apache.catalina.webresources.StandardRoot;

/** Tomcat's loader for a web application whose libraries are the path. */
public class TomcatLoaders {
    public static ClassLoader create(URL[] path, ClassLoader parent) throws Exception {
        Path application = Files.createTempDirectory("webapp");
        Path lib = Files.createDirectories(application.resolve("WEB-INF/lib"));
        for (URL url : path) {
            Path jar = Paths.get(url.toURI());
            Files.copy(jar, lib.resolve(jar.getFileName()));
        }
        StandardContext context = new StandardContext();
        context.setName("app");
        context.setDocBase(application.toString());
        StandardRoot resources = new StandardRoot(context);
        resources.start();
        ParallelWebappClassLoader loader = new ParallelWebappClassLoader(parent);
        loader.setResources(resources);
        loader.start();
        return loader;
    }

    public static void dispose(ClassLoader loader) throws Exception {
        ((ParallelWebappClassLoader) loader).stop();
    }
}
