import java.util.concurrent.Callable;

public class Client implements Callable<String> {
    static String advice(Signal signal) {
        switch (signal) {
            case RED: return "stop";
            case AMBER: return "wait";
            case GREEN: return "go";
            default: return "unknown";
        }
    }

    @Override
    public String call() {
        StringBuilder all = new StringBuilder();
        for (Signal signal : Signal.values()) {
            all.append(signal).append('=').append(advice(signal)).append(';');
        }
        return all.toString();
    }
}
