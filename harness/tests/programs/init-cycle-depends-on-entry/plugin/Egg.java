public class Egg {
    public static int age = Hen.age + 1;
}
