public class Needed {}
