import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;

public class Main {
    static Object kept;

    public static Token make() {
        return new Token();
    }

    public static void main(String[] args) throws Exception {
        new Isolating().loadClass("Token");
        System.gc();
        make();
        java.lang.reflect.Constructor<?> client = new Isolating().loadClass("Client").getDeclaredConstructor();
        client.setAccessible(true);
        kept = client.newInstance();
        ((Runnable) kept).run();
    }
}

class Token {}

class Client implements Runnable {
    @Override
    public void run() {
        new Token();
        Main.make();
    }
}

class Isolating extends ClassLoader {
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.equals("Token") && !name.equals("Client")) {
            return super.loadClass(name, resolve);
        }
        try {
            byte[] bytes = Files.readAllBytes(Paths.get(name + ".class"));
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
