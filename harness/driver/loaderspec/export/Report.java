package loaderspec.export;

import loaderspec.loaders.Ending;
import loaderspec.loaders.Log;
import loaderspec.loaders.Slot;
import loaderspec.pipe.Lines;

/** What a test prints. For the harness it marks its lines and adds the events, as the driver does. */
final class Report implements Log {
    private final boolean logged;
    private int steps;

    Report(boolean logged) {
        this.logged = logged;
        if (logged) say("begin");
    }

    @Override
    public void event(String kind, String name, Slot loader) {
        if (logged) say(kind + " " + name + "@" + loader.name);
    }

    void step(Ending ending) {
        steps++;
        say(logged ? ending.text : "step " + steps + " => " + ending.text);
    }

    void say(String line) {
        System.out.println(logged ? Lines.MARK + Lines.escape(line) : Lines.escape(line));
    }
}
