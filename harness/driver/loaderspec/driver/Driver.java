package loaderspec.driver;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import loaderspec.pipe.Lines;
import loaderspec.pipe.Replies;

/** Runs plans from standard input until it ends. {@code docs/driver.md} describes the protocol. */
public final class Driver {
    private Driver() {}

    /** Takes no arguments. */
    public static void main(String[] arguments) throws IOException {
        Requests requests = new Requests(System.in);
        // A scenario's code must not read the plans that follow it.
        System.setIn(new ByteArrayInputStream(new byte[0]));
        Replies replies = new Replies();
        Prints prints = new Prints();

        for (String line : Lines.greeting()) replies.send(line);
        replies.flush();

        while (requests.nextPlan()) {
            new Run(requests, replies, prints).run();
            replies.send("end");
            replies.flush();
        }
        // Threads that a real jar started must not keep the process alive.
        Runtime.getRuntime().halt(0);
    }
}
