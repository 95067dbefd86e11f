import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;

/** Wrong: its letters say where the tile goes, where those of the blank were asked for. */
final class TileLetters {
  private TileLetters() {}

  static String solve(String start) {
    Queue<Starter.Node> queue = new ArrayDeque<>();
    Set<String> seen = new HashSet<>(Set.of(start));
    Starter.Node node = new Starter.Node(start, "");
    while (!node.board().equals(Starter.GOAL)) {
      Starter.children(node, "UDLR")
          .stream()
          .filter(child -> seen.add(child.board()))
          .forEach(queue::add);
      node = queue.remove();
    }
    StringBuilder letters = new StringBuilder();
    node.path().chars().forEach(move -> letters.append("DURL".charAt("UDLR".indexOf(move))));
    return letters.toString();
  }

  public static void main(String[] arguments) {
    Starter.readBoards().forEach(board -> System.out.println(solve(board)));
  }
}
