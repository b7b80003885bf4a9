/** Dense, sparse, character, string and enum switches, and labelled jumps. */
public class Main {
    enum Phase { LOAD, LINK, INITIALISE }

    @SuppressWarnings("fallthrough")
    static String dense(int n) {
        String path = "";
        switch (n) {
            case -1: path += "a";
            case 0: path += "b";
                break;
            case 1:
            case 3: path += "c";
            default: path += "d";
        }
        return path;
    }

    static int sparse(int n) {
        switch (n) {
            case Integer.MIN_VALUE: return 1;
            case 'x': return 2;
            case 1000000: return 3;
            default: return 0;
        }
    }

    /** "Aa" and "BB" have the same hash code. */
    static int text(String s) {
        switch (s) {
            case "Aa": return 1;
            case "BB": return 2;
            case "": return 3;
            default: return 0;
        }
    }

    static String phase(Phase phase) {
        switch (phase) {
            case INITIALISE: return "last";
            case LOAD: return "first";
            default: return "between";
        }
    }

    public static void main(String[] args) {
        for (int n = -2; n <= 4; n++) {
            System.out.println(n + " " + dense(n));
        }
        System.out.println("" + sparse(Integer.MIN_VALUE) + sparse(120) + sparse(1000000) + sparse(5));
        System.out.println("" + text("Aa") + text("BB") + text("") + text("C#"));
        for (Phase phase : Phase.values()) {
            System.out.println(phase(phase));
        }
        try {
            text(null);
        } catch (NullPointerException e) {
            System.out.println("null selector");
        }
        rows:
        for (int row = 0; ; row++) {
            int column = 0;
            do {
                if (column > row) {
                    continue rows;
                }
                if (row == 3) {
                    break rows;
                }
                System.out.print(row + "," + column + ";");
            } while (++column < 9);
        }
        System.out.println();
    }
}
