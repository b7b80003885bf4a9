class Main {
    sealed interface Token permits Sign, Pair {}

    enum Sign implements Token {
        PLUS,
        MINUS {}
    }

    record Pair(Object left, Object right) implements Token {}

    static String ofToken(Token token) {
        return switch (token) {
            case null -> "null";
            case Sign.PLUS -> "plus";
            case Sign.MINUS -> "minus";
            case Pair(Integer number, Object right) when number > 0 -> "positive and " + right;
            case Pair(String text, int[] numbers) -> text + numbers.length;
            case Pair pair -> "other " + pair.left();
        };
    }

    static String ofSign(Sign sign) {
        return switch (sign) {
            case PLUS -> "+";
            case Sign other -> other.name();
        };
    }

    static String ofConstant(String text, Character letter) {
        String first = switch (text) {
            case "a" -> "just a";
            case String other -> other;
        };
        return first + switch (letter) {
            case 'x' -> " and x";
            case Character other -> " and " + (int) other;
        };
    }

    public static void main(String[] args) {
        Token[] tokens = {null, Sign.PLUS, Sign.MINUS, new Pair(1, 2), new Pair(-1, 2), new Pair("n", new int[3])};
        for (Token token : tokens) {
            System.out.println(ofToken(token));
        }
        System.out.println(ofSign(Sign.PLUS) + ofSign(Sign.MINUS));
        System.out.println(ofConstant("a", 'x') + ", " + ofConstant("b", 'y'));
    }
}
