import java.lang.reflect.Constructor;

/** Reflection on a nested class loads its outer class, which may be missing. */
public class Main {
    static ClassLoader without(String hidden) {
        return new DirLoader("plugin", null, "plugin") {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (name.equals(hidden)) {
                    throw new ClassNotFoundException(name);
                }
                return super.findClass(name);
            }
        };
    }

    static void describe(Class<?> type) {
        System.out.println(type.getName());
        Report.attempt("  declaring", type::getDeclaringClass);
        Report.attempt("  enclosing", type::getEnclosingClass);
        Report.attempt("  canonical", type::getCanonicalName);
        Report.attempt("  member", type::isMemberClass);
        Report.attempt("  method", type::getEnclosingMethod);
    }

    public static void main(String[] args) throws Exception {
        ClassLoader whole = without("");
        for (String name : new String[] {"Outer$Nested", "Outer$Hook", "Outer$1", "Outer$1Local"}) {
            describe(whole.loadClass(name));
        }
        describe(without("Outer").loadClass("Outer$Nested"));
        Report.attempt("declared", () -> whole.loadClass("Outer").getDeclaredClasses().length);
        Report.attempt("public", () -> whole.loadClass("Outer").getClasses().length);
        Report.attempt("one missing", () -> without("Outer$Hook").loadClass("Outer").getDeclaredClasses().length);
        Report.attempt("local missing", () -> without("Outer$1").loadClass("Outer").getDeclaredClasses().length);
        Constructor<?> inner = whole.loadClass("Outer$Inner").getConstructors()[0];
        Report.attempt("inner", () -> inner.newInstance(Plugins.create(whole, "Outer")).getClass());
        Report.attempt("foreign outer", () -> inner.newInstance(Plugins.create(without(""), "Outer")));
    }
}
