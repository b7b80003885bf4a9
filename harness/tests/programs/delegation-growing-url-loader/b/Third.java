public class Third {}
