/** A library that falls back when an optional class is absent, by probing and by catching the error. */
public class Main {
    public static void main(String[] args) throws Exception {
        System.out.println(Plugins.call(new DirLoader("with", null, "library", "optional"), "Codec"));
        System.out.println(Plugins.call(new DirLoader("without", null, "library"), "Codec"));
    }
}
