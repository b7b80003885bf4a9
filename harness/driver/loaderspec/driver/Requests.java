package loaderspec.driver;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads the numbers, strings and bytes that plans consist of. */
final class Requests {
    private final DataInputStream in;
    private byte[] plan = new byte[1 << 14];
    private int position;

    Requests(InputStream in) {
        this.in = new DataInputStream(in);
    }

    /** Waits for the next plan, and says whether there is one. */
    boolean nextPlan() throws IOException {
        int first = in.read();
        if (first < 0) return false;
        int length = first << 24 | in.readUnsignedByte() << 16 | in.readUnsignedShort();
        if (length > plan.length) plan = new byte[length];
        in.readFully(plan, 0, length);
        position = 0;
        return true;
    }

    /** Seven bits a byte, the lowest first, with the top bit set on all bytes but the last. */
    int number() {
        int number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = plan[position++];
            number |= (next & 0x7f) << shift;
            if (next >= 0) return number;
        }
    }

    boolean flag() {
        return number() != 0;
    }

    byte[] bytes() {
        int length = number();
        position += length;
        return Arrays.copyOfRange(plan, position - length, position);
    }

    String string() {
        int length = number();
        position += length;
        return new String(plan, position - length, length, StandardCharsets.UTF_8);
    }
}
