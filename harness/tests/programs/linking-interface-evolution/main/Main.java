/** An implementation compiled against one version of its interfaces runs against the next. */
public class Main {
    public static void main(String[] args) {
        for (String version : new String[] {"v1", "v2"}) {
            ClassLoader loader = new DirLoader(version, null, version, "client");
            for (String method : new String[] {"kept", "gainsDefault", "losesDefault", "added"}) {
                Report.attempt(version + " " + method, () -> {
                    try {
                        return loader.loadClass("Listener").getMethod(method).invoke(Plugins.create(loader, "Client"));
                    } catch (java.lang.reflect.InvocationTargetException e) {
                        return e.getCause().getClass().getName();
                    }
                });
            }
        }
    }
}
