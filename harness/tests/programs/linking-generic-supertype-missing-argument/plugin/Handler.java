public abstract class Handler<T> {}
