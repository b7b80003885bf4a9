package p;

public class Own {}
