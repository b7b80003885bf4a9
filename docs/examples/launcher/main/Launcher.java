import java.io.File;
import java.util.Arrays;

/** Starts the program that the first argument names, in a child-first loader over the class path's own folder. */
public class Launcher {
    public static void main(String[] args) throws ReflectiveOperationException {
        Class<?> program = new ChildFirstLoader(new File("main")).loadClass(args[0]);
        Object rest = Arrays.copyOfRange(args, 1, args.length);
        program.getMethod("main", String[].class).invoke(null, rest);
        System.out.println("the same class as on the class path: " + (program == Class.forName(args[0])));
    }
}
