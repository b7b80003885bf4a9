import java.util.function.Supplier;

/** A lambda belongs to the loader of the class that wrote it, and its body resolves names only when it runs. */
public class Main {
    public static void main(String[] args) throws Exception {
        ClassLoader plugin = new DirLoader("plugin", null, "plugin") {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                System.out.println("finding " + name);
                return super.findClass(name);
            }
        };
        Supplier<?> lambda = (Supplier<?>) Plugins.call(plugin, "Factory");
        System.out.println("made by " + lambda.getClass().getClassLoader() + ", synthetic: " + lambda.getClass().isSynthetic());
        System.out.println(lambda.get().getClass());
        System.out.println(lambda.get().getClass().getClassLoader());
    }
}
