package loaderspec.pipe;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/**
 * Writes lines to the harness on standard output, which the JVM may be using too. Each line begins
 * with a mark, and no write is longer than a pipe carries in one piece unless a single line is.
 */
public final class Replies {
    /** A pipe on Linux carries 4,096 bytes at once, and a {@code char} takes at most three. */
    private static final int ATOMIC_CHARS = 4096 / 3;

    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    private final StringBuilder lines = new StringBuilder(2 * ATOMIC_CHARS);

    /** Adds a line. */
    public void send(String line) throws IOException {
        int start = lines.length();
        lines.append(Lines.MARK).append(Lines.escape(line)).append('\n');
        if (lines.length() > ATOMIC_CHARS) write(start);
    }

    /** Writes the lines that have been added. */
    public void flush() throws IOException {
        write(lines.length());
    }

    private void write(int end) throws IOException {
        out.write(lines.substring(0, end).getBytes(StandardCharsets.UTF_8));
        lines.delete(0, end);
    }
}
