import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The names, supertypes and casts of Class, for classes, interfaces, arrays and primitives. */
public class Main {
    public static void main(String[] args) {
        for (Class<?> type : new Class<?>[] {shapes.Square.class, shapes.Shape.class, shapes.Square[][].class, int[].class, int.class, void.class, Object.class}) {
            System.out.println(type + " | " + type.getName() + " " + type.getSimpleName() + " " + type.getTypeName() + " " + type.getCanonicalName());
            System.out.println("  " + type.getSuperclass() + " " + Arrays.toString(type.getInterfaces()) + " " + type.getComponentType());
            System.out.println("  " + type.isInterface() + " " + type.isArray() + " " + type.isPrimitive() + " " + type.getModifiers()
                    + " " + (type.getClassLoader() == null));
        }
        System.out.println(shapes.Square.class.getPackage().getName());
        System.out.println(List.class.isAssignableFrom(ArrayList.class) + " " + ArrayList.class.isAssignableFrom(List.class)
                + " " + Object.class.isAssignableFrom(List.class) + " " + Object.class.isAssignableFrom(int.class)
                + " " + long.class.isAssignableFrom(int.class) + " " + shapes.Shape[].class.isAssignableFrom(shapes.Square[].class));
        System.out.println(Number.class.isInstance(1) + " " + int.class.isInstance(1) + " " + Object.class.isInstance(null));
        Report.attempt("cast", () -> CharSequence.class.cast("text"));
        Report.attempt("cast null", () -> String.class.cast(null));
        Report.attempt("bad cast", () -> String.class.cast(1));
        Report.attempt("asSubclass", () -> shapes.Square.class.asSubclass(shapes.Shape.class));
        Report.attempt("bad asSubclass", () -> String.class.asSubclass(Runnable.class));
        for (String name : new String[] {"java.util.HashMap", "shapes.Square", "[Lshapes.Shape;", "[[D", "shapes/Square", "int", "[V", "[Lshapes.Shape", "", "java.lang.NoSuchClass"}) {
            Report.attempt("forName " + name, () -> Class.forName(name));
        }
    }
}
