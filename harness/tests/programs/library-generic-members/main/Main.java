import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** A host describes the members of a plugin, with and without their generic types. */
public class Main {
    public static void main(String[] args) throws Exception {
        Class<?> store = new DirLoader("plugin", null, "plugin").loadClass("Store");
        Field index = store.getField("index");
        Method find = store.getMethod("find", Function.class, int[].class);
        Constructor<?> make = store.getConstructor(List.class);
        Report.attempt("field", () -> index);
        Report.attempt("method", () -> find);
        Report.attempt("constructor", () -> make);
        Report.attempt("flags", () -> find.isVarArgs() + " " + make.isVarArgs() + " " + index.isSynthetic());
        Report.attempt("throws", () -> Arrays.toString(find.getExceptionTypes()));
        Report.attempt("constructor throws", () -> make.getExceptionTypes().length);
        Report.attempt("hash rule", () -> find.hashCode() == ("Store".hashCode() ^ "find".hashCode()));
        Report.attempt("field type", () -> index.getGenericType().getTypeName());
        Report.attempt("return type", find::getGenericReturnType);
        Report.attempt("parameters", () -> Arrays.toString(find.getGenericParameterTypes()));
        Report.attempt("constructor parameters", () -> Arrays.toString(make.getGenericParameterTypes()));
        Report.attempt("generic field", index::toGenericString);
        Report.attempt("generic method", find::toGenericString);
        Report.attempt("generic class", Main.class::toGenericString);
    }
}
