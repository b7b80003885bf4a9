public class Node {
    public Node next;

    public String link(Node other) {
        next = other;
        return "linked";
    }
}
