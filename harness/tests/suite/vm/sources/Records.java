import java.util.Arrays;

class Main {
    sealed interface Shape permits Point, Label {}

    record Point(int x, long y, double z, float w, char c, boolean b, byte small) implements Shape {}

    record Label(String text, Point at) implements Shape {}

    record Nothing() {}

    public static void main(String[] args) throws Exception {
        Point point = new Point(1, -2L << 40, Double.NaN, -0f, 'c', true, (byte) -3);
        Label label = new Label(null, point);
        System.out.println(label + " " + new Nothing());
        System.out.println(label.hashCode() + " " + new Nothing().hashCode());
        System.out.println(point.equals(new Point(1, -2L << 40, Double.NaN, -0f, 'c', true, (byte) -3)));
        System.out.println(point.equals(new Point(1, -2L << 40, Double.NaN, 0f, 'c', true, (byte) -3)));
        System.out.println(label.equals(new Label("", point)) + " " + label.equals(point) + " " + label.equals(null));
        System.out.println(Point.class.isRecord() + " " + Shape.class.isSealed() + " " + Point.class.getNestHost());
        System.out.println(Arrays.toString(Shape.class.getPermittedSubclasses()));
        try {
            java.lang.reflect.Field x = Point.class.getDeclaredField("x");
            x.setAccessible(true);
            x.set(point, 2);
        } catch (IllegalAccessException e) {
            System.out.println("a record's fields stay final");
        }
    }
}
