import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Arrays;

/** Reading and writing fields and array elements by reflection. */
public class Main {
    static Object write(Field field, Object target, Object value) throws IllegalAccessException {
        field.set(target, value);
        return field.get(target);
    }

    static Field field(String name) throws NoSuchFieldException {
        return Settings.class.getDeclaredField(name);
    }

    public static void main(String[] args) throws Exception {
        Field[] declared = Settings.class.getDeclaredFields();
        Arrays.sort(declared, (a, b) -> a.getName().compareTo(b.getName()));
        for (Field field : declared) {
            System.out.println(field + " | " + field.getType() + " " + field.getModifiers() + " " + field.getDeclaringClass());
        }
        System.out.println(Settings.class.getFields().length + " public, not yet initialised");
        System.out.println(field("count").getInt(null));

        Settings settings = new Settings();
        field("count").setInt(null, 4);
        field("size").setLong(settings, 1L << 40);
        field("enabled").setBoolean(settings, true);
        System.out.println(field("count").getDouble(null) + " " + field("size").getLong(settings) + " " + field("enabled").getBoolean(settings));
        Report.attempt("widened", () -> write(field("size"), settings, (short) 3));
        Report.attempt("narrowed", () -> field("size").getInt(settings));
        Report.attempt("wrong value", () -> write(field("enabled"), settings, "yes"));
        Report.attempt("wrong receiver", () -> field("size").get("text"));
        Report.attempt("null receiver", () -> field("size").get(null));
        Report.attempt("absent", () -> Settings.class.getField("name"));
        Report.attempt("private", () -> field("name").get(settings));
        for (String name : new String[] {"name", "LIMIT"}) {
            Field field = field(name);
            field.setAccessible(true);
            Report.attempt("read " + name, () -> field.get(settings));
            Report.attempt("write " + name, () -> write(field, settings, "changed"));
        }

        Object ints = Array.newInstance(int.class, 2);
        Array.setInt(ints, 0, 5);
        Array.set(ints, 1, 'a');
        System.out.println(Array.getLength(ints) + " " + Array.get(ints, 0) + " " + Array.getInt(ints, 1) + " " + Array.getLong(ints, 1));
        Object grid = Array.newInstance(String.class, 2, 1);
        Array.set(Array.get(grid, 1), 0, "cell");
        System.out.println(Arrays.deepToString((String[][]) grid));
        Report.attempt("index", () -> Array.get(ints, 2));
        Report.attempt("not an array", () -> Array.getLength("text"));
        Report.attempt("void elements", () -> Array.newInstance(void.class, 1));
        Report.attempt("negative length", () -> Array.newInstance(String.class, -1));
    }
}
