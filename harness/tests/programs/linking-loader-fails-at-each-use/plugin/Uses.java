public class Uses {
    public static Object literal() {
        return Dep[].class;
    }

    public static Object grid() {
        return new Dep[0][0].length;
    }

    public static Object test() {
        Object text = "text";
        return text instanceof Dep;
    }

    public static Object field() {
        return Dep.count;
    }
}
