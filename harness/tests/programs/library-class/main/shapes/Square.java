package shapes;

public final class Square implements Shape {}
