/** The JVM enters by loadClass(String); a child enters its parent by loadClass(String, boolean). */
public class Main {
    static final class Logging extends DirLoader {
        Logging(String label, ClassLoader parent, String... dirs) {
            super(label, parent, dirs);
        }

        void log(String method, String name) {
            if (!name.startsWith("java.")) {
                System.out.println(this + "." + method + " " + name);
            }
        }

        @Override
        public Class<?> loadClass(String name) throws ClassNotFoundException {
            log("loadClass/1", name);
            return super.loadClass(name);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            log("loadClass/2 " + resolve, name);
            return super.loadClass(name, resolve);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            log("findClass", name);
            return super.findClass(name);
        }

        Class<?> system(String name) throws ClassNotFoundException {
            return findSystemClass(name);
        }
    }

    public static void main(String[] args) throws Exception {
        Logging parent = new Logging("parent", null, "base");
        Logging child = new Logging("child", parent, "derived");
        System.out.println(Class.forName("Derived", false, child).getSuperclass().getClassLoader());
        System.out.println("again, by the JVM");
        Class.forName("Base", false, child);
        System.out.println("again, directly");
        child.loadClass("Base");
        System.out.println(child.system("Main") == Main.class);
    }
}
