public class Second {}
