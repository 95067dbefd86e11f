// The package in Node, against the tool.

import assert from "node:assert/strict";
import { test } from "node:test";
import { InputError, LimitError, load } from "../dist/package/index.js";
import { toolJson } from "../tools/harness.js";

const slidespace = await load();
const { solve, hint, isSolvable, sample, search, compare, stats } = slidespace;
const quiet = { warn() {} };

const ALGORITHMS =
  `bfs dfs astar greedy iddfs idastar bibfs ucs rbfs smastar dfbnb mm beam hill anneal genetic twin
  best-first xdp xup focal dps arastar nbs bae bts`.split(/\s+/);
const HEURISTICS =
  "misplaced linear-conflict walking-distance pdb perfect euclidean gaschnig max(pdb,row-column)".split(
    " ",
  );
const PROBLEMS = [
  {},
  { goal: "spiral", notation: "number" },
  { cost: "tile" },
  { cost: "multi-tile", notation: "tile" },
  { cost: "L=2,U=3", goal: "in-order" },
  { goal: "1 2 3 4/? ? ? ?" },
];
const KORF_FIRST = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";
const FAR_3X4 = "0 11 10 9/8 7 6 5/4 3 1 2";

function flags(options) {
  return Object.entries(options).flatMap(([name, value]) => {
    const flag = `--${name.replaceAll("_", "-")}`;
    return value === true ? [flag] : [value].flat().map((item) => `${flag}=${item}`);
  });
}

for (const problem of PROBLEMS) {
  test(`every job gives the tool's JSON under ${JSON.stringify(problem)}`, () => {
    const puzzle = { size: "2x4", ...problem };
    const draw = { ...puzzle, count: 4, seed: 5, distance: "9..14" };
    const drawn = sample(draw);
    assert.deepEqual(drawn, toolJson("sample", ...flags(draw)));

    for (const { board } of drawn) {
      const solving = { ...puzzle, all: true, boards: true };
      assert.deepEqual([solve(board, solving)], toolJson("solve", board, ...flags(solving)));
      const tracing = { ...puzzle, trace: true, max_steps: 30 };
      const traced = toolJson("search", board, "-s", "astar", ...flags(tracing));
      assert.deepEqual([search(board, "astar", tracing)], traced);
    }
    const searches = ["bfs", "ucs", "greedy", "astar:h=linear-conflict"];
    const sampling = { ...puzzle, sample: 200, seed: 2 };
    const compared = toolJson("compare", ...flags({ ...sampling, search: searches }));
    assert.deepEqual([compare(searches, { ...sampling, ...quiet })], compared);
    assert.deepEqual([stats(puzzle)], toolJson("stats", ...flags(puzzle)));
  });
}

test("every algorithm and heuristic gives the tool's JSON, from one board and from all", () => {
  const specs = [...ALGORITHMS, ...HEURISTICS.map((name) => `astar:h=${name}`)];
  const options = { trace: true, max_nodes: 20000 };
  const runs = specs.map((spec) => search("610423758", spec, options));
  assert.deepEqual(runs, toolJson("search", "610423758", ...flags({ ...options, search: specs })));
  const whole = { size: "2x3", max_nodes: 2000 };
  assert.deepEqual(
    [compare(specs, whole)],
    toolJson("compare", ...flags({ ...whole, search: specs })),
  );
});

test("the default comparison is the tool's", () => {
  const result = compare();
  assert.equal(result.searches[2].expanded.sum, 143019256);
  assert.deepEqual([result], toolJson("compare"));
});

test("larger boards give the tool's JSON, although WebAssembly has 32-bit addresses", () => {
  const korf = { goal: "blank-first", best_moves: true };
  assert.equal(solve(KORF_FIRST, korf).distance, 57);
  assert.deepEqual([solve(KORF_FIRST, korf)], toolJson("solve", KORF_FIRST, ...flags(korf)));
  assert.deepEqual([stats({ size: "3x4" })], toolJson("stats", "--size=3x4"));
  const near = { size: "5x5", max_distance: 10 };
  assert.deepEqual([stats(near)], toolJson("stats", ...flags(near)));

  const draws = [
    { size: "3x4", count: 3, distance: 40, search: "astar:h=pdb" },
    { size: "4x4", count: 2, distance: 30 },
    { size: "4x4", count: 2, seed: 2n ** 64n - 1n },
    { size: "5x5", count: 2, distance: 25 },
    { size: "16x16", count: 2, unsolvable: true },
  ];
  for (const draw of draws) {
    assert.deepEqual(sample({ ...draw, ...quiet }), toolJson("sample", ...flags(draw)));
  }
  const [{ board }] = sample({ size: "7x7", count: 1 });
  assert.deepEqual([solve(board, { any: true })], toolJson("solve", board, "--any"));
  const sampling = { size: "4x4", sample: 4, max_nodes: 20000 };
  const searches = ["astar:weight=3", "idastar", "bfs"];
  const compared = toolJson("compare", ...flags({ ...sampling, search: searches }));
  assert.deepEqual([compare(searches, { ...sampling, ...quiet })], compared);
});

test("a count past 2^53 is exact, and any other is a number", () => {
  const run = search(FAR_3X4, "bfs:prune=none");
  assert.equal(run.expanded, 169423946551953197933285n);
  assert.deepEqual([run], toolJson("search", FAR_3X4, "-s", "bfs:prune=none"));
  assert.equal(typeof run.max_depth, "number");
  const seedOf = (seed) => compare("astar", { size: "2x2", sample: 12, seed }).seed;
  assert.equal(seedOf(2n ** 53n + 1n), 2n ** 53n + 1n);
  assert.equal(seedOf(2 ** 53 - 1), 2 ** 53 - 1);
  assert.equal(seedOf(2 ** 60), 2n ** 60n);
});

test("a hint names the tiles to tap", () => {
  const { distance, best, route } = hint("867254301");
  assert.equal(distance, 31);
  const [key] = toolJson("solve", "867254301", "--notation=number");
  assert.deepEqual(
    best.map(({ tile }) => String(tile)),
    key.best_moves,
  );
  assert.equal(route.map(({ tile }) => tile).join(" "), key.moves);
  assert.deepEqual(hint("123456780").best, []);
  assert.equal(hint("213456780").solvable, false);
});

test("a board and an option can be JavaScript's own values", () => {
  const forms = [
    [1, 2, 3, 4, 0, 5],
    [
      [1, 2, 3],
      [4, null, 5],
    ],
    Uint8Array.of(1, 2, 3, 4, 0, 5),
    [..."123405"],
    [Int32Array.of(1, 2, 3), Int32Array.of(4, 0, 5)],
    "1,2,3\r\n4,_,5\r\n",
  ];
  for (const board of forms) {
    assert.equal(solve(board, { size: [2, 3], cost: { 5: 7 }, any: false }).distance, 7);
  }
  assert.equal(isSolvable([2, 1, 3, 0]), false);
  assert.equal(
    isSolvable([2, 1, 3, 0], {
      goal: [
        [2, 1],
        [0, 3],
      ],
    }),
    true,
  );
  assert.deepEqual(sample({ distance: [3, 4], count: 5 }), sample({ distance: "3..4", count: 5 }));
});

test("bad input is an InputError that names its cause", () => {
  const cases = [
    [() => solve("1 2 3/4 5 6/7 7 0"), /7/],
    [() => solve([1, 2, 3.5, 0]), /not 3\.5/],
    [() => solve([1, 2, NaN, 0]), /not NaN/],
    [
      () =>
        solve([
          [1, 2, 3],
          [4, 0],
        ]),
      /row/,
    ],
    [() => solve(867254301), /a board is text/],
    [() => solve(), /no board/],
    [() => solve("412503"), /`size`/],
    [() => solve("123456780\n123456708"), /one board/],
    [() => solve("123456780", "spiral"), /options are an object/],
    [() => solve("123456780", { timeLimit: 1 }), /did you mean 'time_limit'/],
    [() => solve("123456780", { goal: "spirl" }), /did you mean 'spiral'/],
    [() => solve("123456780", { cost: () => 1 }), /`cost` cannot be of type function/],
    [() => sample({ count: -1 }), /`count: "-1"`/],
    [() => search("123456780", "astar:h=manhatan"), /did you mean 'manhattan'/],
    [() => search("123456780"), /give one search/],
    [() => compare([]), /empty list/],
    [() => compare({ size: "2x2" }), /search/],
  ];
  for (const [call, message] of cases) {
    assert.throws(
      call,
      (error) => error instanceof InputError && message.test(error.message),
      String(call),
    );
  }
});

test("a job that is too large is refused with its command", () => {
  const cases = [
    [() => stats({ size: "2x7" }), "slidespace stats --size 2x7"],
    [() => compare("astar", { size: "3x4" }), "slidespace compare --size 3x4 -s astar"],
    [() => sample({ count: 150000 }), "slidespace sample --count 150000"],
    [
      () => compare("rbfs:h=misplaced", { size: "2x5", max_nodes: 1e7 }),
      "slidespace compare --size 2x5 -s rbfs:h=misplaced --max-nodes 10000000",
    ],
  ];
  for (const [call, command] of cases) {
    assert.throws(
      call,
      (error) => error instanceof LimitError && error.command === command,
      command,
    );
  }
});

test("a listener hears of progress and warnings, and stops the job by throwing", () => {
  const warnings = [];
  compare("astar", { sample: 10, warn: (message) => warnings.push(message) });
  assert.match(warnings.join(), /no interval/);

  const enough = new Error("enough");
  const progress = ({ activity, share }) => {
    assert.ok(activity === "comparing" && share >= 0 && share < 1);
    assert.throws(() => solve("123456780"), InputError);
    throw enough;
  };
  assert.throws(
    () => compare("astar:h=misplaced", { progress }),
    (error) => error === enough,
  );
  assert.equal(solve("867254301").distance, 31);
});

test("each hint that is followed shortens the way that is left, in several games at once", () => {
  let games = sample({ size: "6x6", count: 2, seed: 3 }).map(({ board }) =>
    hint(board, { any: true }),
  );
  while (games.length > 0) {
    const next = games.map(({ best, cost }) => {
      const after = hint(best[0].board, { any: true });
      assert.ok(after.cost < cost, after.board);
      return after;
    });
    games = next.filter(({ cost }) => cost > 0);
  }
});

test("the other puzzles give the tool's JSON", () => {
  const edges = "from,to,cost\nA,B,1\nB,C,1.5\nA,C,4";
  const values = "node,h\nA,2\nB,1\nC,0";
  const options = { graph: edges, goal: "C", h_values: { mine: values } };
  const flags = ["--graph", edges, "--goal=C", `--h-values=mine=${values}`, "-sastar:h=mine"];
  assert.deepEqual(search("A", "astar:h=mine", options), toolJson("search", "A", ...flags)[0]);
  assert.deepEqual(compare("astar:h=mine", options), toolJson("compare", ...flags)[0]);
  assert.deepEqual(stats({ fixed: [5] }), toolJson("stats", "--fixed=5")[0]);
  assert.deepEqual(sample({ puzzle: "pancake:6" }), toolJson("sample", "--puzzle=pancake:6"));
  assert.deepEqual(
    solve("724506831", { goal: "blank-first", cost: "sqrt" }),
    toolJson("solve", "724506831", "--goal=blank-first", "--cost=sqrt")[0],
  );
  assert.equal(isSolvable("123456870", { wrap: "both" }), true);
});
