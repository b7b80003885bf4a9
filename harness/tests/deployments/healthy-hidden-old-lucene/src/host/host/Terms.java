package host;

import org.apache.lucene.index.Term;

public final class Terms {
    public static String title() {
        return new Term("title", "loaders").text();
    }
}
