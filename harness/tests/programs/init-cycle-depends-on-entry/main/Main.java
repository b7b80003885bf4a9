/** Two initialisers that need each other give other values in each loader, by which one starts. */
public class Main {
    public static void main(String[] args) throws Exception {
        for (String first : new String[] {"Hen", "Egg"}) {
            ClassLoader loader = new DirLoader(first, null, "plugin");
            Class.forName(first, true, loader);
            System.out.println(first + " first: hen " + loader.loadClass("Hen").getField("age").get(null)
                    + ", egg " + loader.loadClass("Egg").getField("age").get(null));
        }
    }
}
