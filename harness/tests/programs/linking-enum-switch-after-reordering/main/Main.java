/** The table behind an enum switch survives reordered and removed constants by catching NoSuchFieldError. */
public class Main {
    public static void main(String[] args) throws Exception {
        for (String version : new String[] {"v1", "v2"}) {
            System.out.println(Plugins.call(new DirLoader(version, null, version, "client"), "Client"));
        }
    }
}
