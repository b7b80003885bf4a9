import java.net.URL;
import org.codehaus.plexus.classworlds.ClassWorld;
import org.codehaus.plexus.classworlds.realm.ClassRealm;

/** A Plexus realm whose base is the bootstrap loader. */
public class PlexusLoaders {
    public static ClassLoader create(URL[] path, ClassLoader parent) throws Exception {
        ClassRealm realm = new ClassWorld().newRealm("realm", null);
        realm.setParentClassLoader(parent);
        for (URL url : path) realm.addURL(url);
        return realm;
    }
}
