public class Dep {
    static int count = 7;
}
