package demo;

import host.Terms;
import org.apache.lucene.index.Term;

public final class Main {
    public static void main(String[] args) {
        System.out.println(new Term("title", Terms.title()).bytes());
    }
}
