package demo;

import java.io.ByteArrayOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

public final class Main {
    public static void main(String[] args) throws Exception {
        new CompressorStreamFactory().createCompressorOutputStream("gz", new ByteArrayOutputStream()).close();
    }
}
