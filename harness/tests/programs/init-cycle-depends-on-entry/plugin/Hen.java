public class Hen {
    public static int age = Egg.age + 10;
}
