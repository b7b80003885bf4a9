public class Registry {
    public static int count = 2;
    public static Entry[][] entries = new Entry[count][];
}
