import java.util.Arrays;

/** The boxed types: parsing, text, comparison, bits and the cache of small values. */
public class Main {
    static void show(Object... values) {
        System.out.println(Arrays.toString(values));
    }

    public static void main(String[] args) {
        show(Integer.parseInt("-42"), Integer.parseInt("+ff", 16), Integer.valueOf("7"), Integer.toString(-255, 16), Integer.toString(5));
        show(Integer.toHexString(-1), Integer.toBinaryString(10), Integer.toOctalString(64), Integer.compare(1, 2), Integer.signum(-9));
        show(Integer.max(1, 2), Integer.min(1, 2), Integer.sum(1, 2), Integer.bitCount(255), Integer.highestOneBit(100));
        show(Integer.numberOfLeadingZeros(1), Integer.numberOfTrailingZeros(8), Integer.hashCode(9), Integer.toUnsignedLong(-1));
        show(Long.parseLong("-9223372036854775808"), Long.valueOf("12"), Long.toString(35, 36), Long.toHexString(-2), Long.toBinaryString(5));
        show(Long.compare(3, 3), Long.max(1, 2), Long.bitCount(-1), Long.valueOf(1L << 32).hashCode());
        show(Short.parseShort("300"), Short.valueOf((short) 2).compareTo((short) 5), Byte.parseByte("-128"), Byte.toUnsignedInt((byte) -1));
        show(Boolean.parseBoolean("TRUE"), Boolean.valueOf("yes"), Boolean.toString(true), Boolean.compare(false, true), Boolean.TRUE.hashCode());
        show(Double.parseDouble(" 1e3 "), Double.valueOf("-0.5"), Double.toString(2), Double.compare(0.0, -0.0), Double.isNaN(0.0 / 0.0));
        show(Double.isInfinite(1e308 * 10), Double.doubleToLongBits(1), Double.longBitsToDouble(1L << 62), Double.valueOf(1.5).hashCode());
        show(Float.parseFloat("2.5f"), Float.toString(3), Float.compare(1, 2), Float.floatToIntBits(1), Float.intBitsToFloat(0x40400000));
        show(Character.isDigit('7'), Character.isLetter('\u00e9'), Character.isLetterOrDigit('_'), Character.isWhitespace('\t'));
        show(Character.isUpperCase('A'), Character.isLowerCase('A'), Character.toUpperCase('a'), Character.toLowerCase('Q'), Character.toString('c'));
        show(Character.digit('f', 16), Character.forDigit(11, 16), Character.getNumericValue('9'), Character.valueOf('a').compareTo('c'));
        show(Character.isJavaIdentifierStart('$'), Character.isJavaIdentifierPart('-'), Integer.TYPE, Void.TYPE, Integer.TYPE == int.class);
        for (Number n : new Number[] {(byte) -1, (short) 300, 70000, 5000000000L, 2.5f, -1e10}) {
            show(n.getClass().getSimpleName(), n.byteValue(), n.shortValue(), n.intValue(), n.longValue(), n.floatValue(), n.doubleValue());
        }
        Integer small = 127;
        Integer same = 127;
        Long other = 127L;
        Double nan = Double.NaN;
        show(small == same, small.equals(same), other.equals(small), nan.equals(Double.NaN), Boolean.valueOf(true) == Boolean.TRUE, ++small);
        Integer absent = null;
        Report.attempt("unbox null", () -> absent + 1);
        Report.attempt("not a number", () -> Integer.parseInt("4 "));
        Report.attempt("too large", () -> Integer.parseInt("2147483648"));
        Report.attempt("not a byte", () -> Byte.parseByte("128"));
        Report.attempt("not a double", () -> Double.parseDouble("inf"));
    }
}
