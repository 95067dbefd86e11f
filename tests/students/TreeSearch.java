import java.util.Comparator;
import java.util.PriorityQueue;

/** Right: a tree search that skips only the undoing move, with ties to the lower h. */
final class TreeSearch {
  private TreeSearch() {}

  record Entry(Starter.Node node, String parent, int h) {}

  static String solve(String start) {
    Comparator<Entry> byF =
        Comparator.comparingInt(entry -> entry.node().path().length() + entry.h());
    PriorityQueue<Entry> open = new PriorityQueue<>(byF.thenComparingInt(Entry::h));
    Entry entry = new Entry(new Starter.Node(start, ""), "", Starter.manhattan(start));
    int dequeued = 1;
    while (entry.h() > 0) {
      for (Starter.Node child : Starter.children(entry.node(), "LRUD")) {
        if (!child.board().equals(entry.parent())) {
          open.add(new Entry(child, entry.node().board(), Starter.manhattan(child.board())));
        }
      }
      entry = open.poll();
      dequeued++;
    }
    return entry.node().path() + " " + dequeued;
  }

  public static void main(String[] arguments) {
    Starter.readBoards().forEach(board -> System.out.println(solve(board)));
  }
}
