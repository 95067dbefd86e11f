import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** The starter code that a course would hand out. A board is its nine digits. */
final class Starter {
  static final String GOAL = "123456780";

  /** A board, and the moves of the blank that led to it. */
  record Node(String board, String path) {}

  private Starter() {}

  static List<String> readBoards() {
    List<String> boards = new ArrayList<>();
    Scanner input = new Scanner(System.in);
    while (input.hasNextLine()) {
      boards.add(input.nextLine().replaceAll("[ /]", ""));
    }
    return boards;
  }

  static List<Node> children(Node node, String order) {
    List<Node> children = new ArrayList<>();
    int blank = node.board().indexOf('0');
    for (char move : order.toCharArray()) {
      int row = blank / 3 + (move == 'D' ? 1 : move == 'U' ? -1 : 0);
      int column = blank % 3 + (move == 'R' ? 1 : move == 'L' ? -1 : 0);
      if (row >= 0 && row < 3 && column >= 0 && column < 3) {
        char[] tiles = node.board().toCharArray();
        tiles[blank] = tiles[3 * row + column];
        tiles[3 * row + column] = '0';
        children.add(new Node(new String(tiles), node.path() + move));
      }
    }
    return children;
  }

  static int manhattan(String board) {
    int total = 0;
    for (int cell = 0; cell < 9; cell++) {
      int home = board.charAt(cell) - '1';
      if (home >= 0) {
        total += Math.abs(cell / 3 - home / 3) + Math.abs(cell % 3 - home % 3);
      }
    }
    return total;
  }
}
