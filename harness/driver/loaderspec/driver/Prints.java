package loaderspec.driver;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import loaderspec.pipe.Replies;

/** Captures what a step writes to {@code System.out}. */
final class Prints {
    private final ByteArrayOutputStream captured = new ByteArrayOutputStream();
    private PrintStream stream;

    Prints() throws IOException {
        install();
    }

    /** Sends the lines that were printed since the last call. */
    void send(Replies replies) throws IOException {
        if (captured.size() == 0 && System.out == stream) return;
        String text = captured.toString("UTF-8").replace(System.lineSeparator(), "\n");
        for (int start = 0, end; start < text.length(); start = end + 1) {
            end = text.indexOf('\n', start);
            if (end < 0) end = text.length();
            replies.send("print " + text.substring(start, end));
        }
        captured.reset();
        if (System.out != stream) System.setOut(stream);
    }

    /** Starts a new stream. A stack overflow can leave half a line in the old one's buffers. */
    void install() throws IOException {
        stream = new PrintStream(captured, false, "UTF-8");
        System.setOut(stream);
    }
}
