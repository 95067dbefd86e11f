// Right: A* in a std::priority_queue that compares f alone, with a closed set.

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <queue>
#include <string>
#include <unordered_set>

struct Node {
  std::string board;
  std::string path;
  int f;

  bool operator<(const Node& other) const { return f > other.f; }
};

Node make_node(const std::string& board, const std::string& path) {
  int f = static_cast<int>(path.size());
  for (int cell = 0; cell < 9; cell++) {
    const int home = board[cell] - '1';
    if (home >= 0) {
      f += std::abs(cell / 3 - home / 3) + std::abs(cell % 3 - home % 3);
    }
  }
  return {board, path, f};
}

void solve(const std::string& start) {
  std::priority_queue<Node> open;
  std::unordered_set<std::string> closed;
  open.push(make_node(start, ""));
  while (!open.empty()) {
    const Node node = open.top();
    open.pop();
    if (node.board == "123456780") {
      std::cout << node.path << " " << closed.size() << "\n";
      return;
    }
    if (!closed.insert(node.board).second) {
      continue;
    }
    const int blank = static_cast<int>(node.board.find('0'));
    const bool is_legal[] = {blank >= 3, blank < 6, blank % 3 > 0, blank % 3 < 2};
    const int steps[] = {-3, 3, -1, 1};
    for (int move = 0; move < 4; move++) {
      if (is_legal[move]) {
        std::string child = node.board;
        std::swap(child[blank], child[blank + steps[move]]);
        if (closed.count(child) == 0) {
          open.push(make_node(child, node.path + "UDLR"[move]));
        }
      }
    }
  }
  std::cout << "unsolvable\n";
}

int main() {
  for (std::string line; std::getline(std::cin, line);) {
    const auto is_gap = [](char sign) { return sign == ' ' || sign == '/'; };
    line.erase(std::remove_if(line.begin(), line.end(), is_gap), line.end());
    solve(line);
  }
}
