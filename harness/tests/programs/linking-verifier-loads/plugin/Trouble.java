public class Trouble extends RuntimeException {
    private static final long serialVersionUID = 1;
}
