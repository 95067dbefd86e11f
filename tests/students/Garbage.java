// Right on the board 123456708, after it has made 2 GB of garbage.

public class Garbage {
  /** How many megabytes it holds at once. */
  static final int KEPT = 1;

  public static void main(String[] arguments) {
    byte[][] held = new byte[KEPT][];
    for (int made = 0; made < 2000; made++) {
      held[made % held.length] = new byte[1 << 20];
    }
    System.out.println("Moves: Right");
  }
}
