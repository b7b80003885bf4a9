package shapes;

public interface Shape extends Cloneable {}
