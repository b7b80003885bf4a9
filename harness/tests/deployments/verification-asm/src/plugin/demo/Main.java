package demo;

import java.io.IOException;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

public final class Main {
    public static void main(String[] args) throws IOException {
        new ClassReader("java.lang.Runnable").accept(new ClassNode(), 0);
    }
}
