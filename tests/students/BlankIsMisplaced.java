import java.util.Comparator;
import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * Wrong: it counts the blank among the misplaced tiles, though its solutions are still shortest.
 */
final class BlankIsMisplaced {
  private BlankIsMisplaced() {}

  static int cost(Starter.Node node) {
    int cost = node.path().length();
    for (int cell = 0; cell < 9; cell++) {
      if (node.board().charAt(cell) != Starter.GOAL.charAt(cell)) {
        cost++;
      }
    }
    return cost;
  }

  static String solve(String start) {
    PriorityQueue<Starter.Node> open =
        new PriorityQueue<>(Comparator.comparingInt(BlankIsMisplaced::cost));
    Set<String> closed = new HashSet<>();
    Starter.Node node = new Starter.Node(start, "");
    int expanded = 0;
    while (!node.board().equals(Starter.GOAL)) {
      closed.add(node.board());
      expanded++;
      for (Starter.Node child : Starter.children(node, "RDLU")) {
        if (!closed.contains(child.board())) {
          open.add(child);
        }
      }
      node = open.poll();
    }
    return node.path() + " " + expanded;
  }

  public static void main(String[] arguments) {
    Starter.readBoards().forEach(board -> System.out.println(solve(board)));
  }
}
