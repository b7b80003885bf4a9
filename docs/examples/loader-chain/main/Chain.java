/** Prints the loaders from this class's own up to the bootstrap loader, and who defines what. */
public class Chain {
    public static void main(String[] args) throws ClassNotFoundException {
        for (ClassLoader loader = Chain.class.getClassLoader(); loader != null; loader = loader.getParent()) {
            System.out.print(describe(loader) + " -> ");
        }
        System.out.println(describe(null));

        for (String name : new String[] {"Chain", "java.sql.Date", "java.lang.String"}) {
            System.out.println(name + " is defined by " + describe(Class.forName(name).getClassLoader()));
        }
    }

    private static String describe(ClassLoader loader) {
        return loader == null ? "the bootstrap loader" : loader.getClass().getSimpleName();
    }
}
