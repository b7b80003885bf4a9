import java.lang.reflect.Array;
import java.lang.reflect.Field;

/** A host fills a plugin's fields from text, by calling the library's parsers reflectively. */
public class Main {
    static void inject(Object bean, String name, Class<?> parser, String method, String text) {
        Report.attempt(name + " by " + parser.getSimpleName() + "." + method, () -> {
            Field field = bean.getClass().getDeclaredField(name);
            field.setAccessible(true);
            field.set(bean, parser.getMethod(method, String.class).invoke(null, text));
            return field.get(bean);
        });
    }

    public static void main(String[] args) throws Exception {
        Object bean = Plugins.create(new DirLoader("plugin", null, "plugin"), "Settings");
        inject(bean, "timeout", Integer.class, "decode", "0x7fffff");
        inject(bean, "timeout", Double.class, "valueOf", "1");
        inject(bean, "ratio", Long.class, "valueOf", "16777217");
        inject(bean, "mark", Byte.class, "valueOf", "65");
        inject(bean, "boxed", Short.class, "valueOf", "1");
        inject(bean, "boxed", Integer.class, "valueOf", "one");
        inject(bean, "boxed", Integer.class, "parseInt", "+12");
        Class<?> type = bean.getClass();
        type.getField("mark").setChar(bean, '#');
        Report.attempt("char as double", () -> type.getField("mark").getDouble(bean));
        Report.attempt("box as int", () -> type.getField("boxed").getInt(bean));
        Object key = Array.newInstance(type.getField("key").getType().getComponentType(), 2);
        Array.setByte(key, 1, (byte) -3);
        type.getField("key").set(bean, key);
        Report.attempt("bean", bean::toString);
        Report.attempt("bridge", () -> type.getMethod("compareTo", Object.class).isBridge());
        Report.attempt("bridge casts", () -> type.getMethod("compareTo", Object.class).invoke(bean, "text"));
        Report.attempt("constant", () -> Long.class.getField("MAX_VALUE").get(null));
        Report.attempt("primitive type", () -> Integer.class.getField("TYPE").get(null));
        Report.attempt("by constructor", () -> StringBuilder.class.getConstructor(String.class).newInstance("ab").reverse());
        Report.attempt("inherited", () -> StringBuilder.class.getMethod("length").invoke(new StringBuilder("ab")));
        Report.attempt("from Object", () -> type.getMethod("wait", long.class, int.class).getName());
    }
}
