public class Product {}
