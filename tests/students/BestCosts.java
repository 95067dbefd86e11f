import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;

/** Right: A* in a PriorityQueue that compares f alone, with a map of the best g. */
final class BestCosts {
  private BestCosts() {}

  static String solve(String start) {
    PriorityQueue<Starter.Node> open = new PriorityQueue<>(
        Comparator.comparingInt(node -> node.path().length() + Starter.manhattan(node.board())));
    Map<String, Integer> best = new HashMap<>(Map.of(start, 0));
    open.add(new Starter.Node(start, ""));
    int expanded = 0;
    int queued = 0;
    while (!open.isEmpty()) {
      Starter.Node node = open.poll();
      if (node.path().length() > best.get(node.board())) {
        continue;
      }
      if (node.board().equals(Starter.GOAL)) {
        return node.path() + ", expanded: " + expanded + ", queued: " + queued;
      }
      expanded++;
      for (Starter.Node child : Starter.children(node, "UDLR")) {
        if (child.path().length() < best.getOrDefault(child.board(), Integer.MAX_VALUE)) {
          best.put(child.board(), child.path().length());
          open.add(child);
          queued++;
        }
      }
    }
    return "unsolvable";
  }

  public static void main(String[] arguments) {
    Starter.readBoards().forEach(board -> System.out.println(solve(board)));
  }
}
