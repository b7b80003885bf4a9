package loaderspec.audit;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;

/** Creates and disposes of the user's loaders, in whichever of the documented ways the named class offers. */
final class Factory {
    private final String name;

    Factory(String name) {
        this.name = name;
    }

    ClassLoader create(URL[] path, ClassLoader parent) throws Throwable {
        Class<?> named = named();
        Method create = find(named, "create", true, URL[].class, ClassLoader.class);
        try {
            Object created =
                create != null ? create.invoke(null, path, parent) : construct(named, path, parent);
            if (created instanceof ClassLoader) return (ClassLoader) created;
            throw new Unfit(name + ".create returned " + created + ", which is not a class loader");
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private Object construct(Class<?> named, URL[] path, ClassLoader parent) throws Exception {
        for (Constructor<?> constructor : named.getDeclaredConstructors()) {
            boolean fits = ClassLoader.class.isAssignableFrom(named)
                && accepts(constructor.getParameterTypes(), URL[].class, ClassLoader.class);
            if (fits) return open(constructor).newInstance(path, parent);
        }
        throw new Unfit(name + " is neither a loader with a constructor (URL[], ClassLoader), "
            + "nor has it a method `static ClassLoader create(URL[] path, ClassLoader parent)`");
    }

    /** The named class's static {@code dispose}, or else the loader's {@code dispose} or {@code close}. */
    void dispose(ClassLoader loader) throws Throwable {
        Method withLoader = find(named(), "dispose", true, loader.getClass());
        Method without = find(named(), "dispose", true);
        Method own = named().isInstance(loader) ? find(named(), "dispose", false) : null;
        try {
            if (withLoader != null) withLoader.invoke(null, loader);
            else if (without != null) without.invoke(null);
            else if (own != null) own.invoke(loader);
            else if (loader instanceof AutoCloseable) ((AutoCloseable) loader).close();
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private Class<?> named() throws Unfit {
        try {
            return Class.forName(name, false, ClassLoader.getSystemClassLoader());
        } catch (ClassNotFoundException absent) {
            throw new Unfit("there is no class " + name + " on the class path"
                + (name.matches("(.*\\.)?[A-Z][^.]*\\..*") ? "; a nested class is written Outer$Inner" : ""));
        }
    }

    private static Method find(Class<?> type, String name, boolean isStatic, Class<?>... arguments) {
        for (; type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                boolean fits = method.getName().equals(name)
                    && Modifier.isStatic(method.getModifiers()) == isStatic
                    && accepts(method.getParameterTypes(), arguments);
                if (fits) return open(method);
            }
        }
        return null;
    }

    private static boolean accepts(Class<?>[] parameters, Class<?>... arguments) {
        boolean accepts = parameters.length == arguments.length;
        for (int i = 0; accepts && i < arguments.length; i++) {
            accepts = parameters[i].isAssignableFrom(arguments[i]);
        }
        return accepts;
    }

    private static <T extends AccessibleObject> T open(T member) {
        member.setAccessible(true);
        return member;
    }

    /** The named class cannot be audited. */
    static final class Unfit extends Exception {
        private static final long serialVersionUID = 1;

        Unfit(String why) {
            super(why);
        }
    }
}
