//! Figures to test against, one case a line.

/// The size, the goal's blank, the source, and the states at each distance.
const DEPTHS: &str = "\
2x2 corner computed 1,2,2,2,2,2,1
2x3 corner OEIS-A090034 1,2,3,5,6,7,10,12,12,16,23,25,28,39,44,40,29,21,18,12,6,1
2x4 corner OEIS-A090035 1,2,3,6,10,14,19,28,42,61,85,119,161,215,293,396,506,632,788,985,1194,1414,1664,1884,1999,1958,1770,1463,1076,667,361,190,88,39,19,7,1
3x3 corner OEIS-A089473 1,2,4,8,16,20,39,62,116,152,286,396,748,1024,1893,2512,4485,5638,9529,10878,16993,17110,23952,20224,24047,15578,14560,6274,3910,760,221,2
3x3 edge OEIS-A089483 1,3,5,10,14,28,42,80,108,202,278,524,726,1348,1804,3283,4193,7322,8596,13930,14713,21721,19827,25132,18197,18978,9929,7359,2081,878,126,2
3x3 centre OEIS-A089474 1,4,8,8,16,32,60,72,136,200,376,512,964,1296,2368,3084,5482,6736,11132,12208,18612,18444,24968,19632,22289,13600,11842,4340,2398,472,148
2x5 corner OEIS-A090036 1,2,3,6,11,19,30,44,68,112,176,271,411,602,851,1232,1783,2530,3567,4996,6838,9279,12463,16597,21848,28227,35682,44464,54597,65966,78433,91725,104896,116966,126335,131998,133107,128720,119332,106335,91545,75742,60119,45840,33422,23223,15140,9094,5073,2605,1224,528,225,75,20,2
2x6 corner OEIS-A090167 1,2,3,6,11,20,36,60,95,155,258,426,688,1106,1723,2615,3901,5885,8851,13205,19508,28593,41179,58899,83582,118109,165136,228596,312542,423797,568233,755727,994641,1296097,1667002,2119476,2660415,3300586,4038877,4877286,5804505,6810858,7864146,8929585,9958080,10902749,11716813,12356080,12791679,13002649,12981651,12723430,12245198,11572814,10738102,9772472,8720063,7623133,6526376,5459196,4457799,3546306,2749552,2068975,1510134,1064591,720002,464913,284204,165094,89649,45758,21471,9583,3829,1427,430,129,33,12,2
3x4 corner OEIS-A090166 1,2,4,9,20,37,63,122,232,431,781,1392,2494,4442,7854,13899,24215,41802,71167,119888,198363,323206,515778,811000,1248011,1885279,2782396,4009722,5621354,7647872,10065800,12760413,15570786,18171606,20299876,21587248,21841159,20906905,18899357,16058335,12772603,9515217,6583181,4242753,2503873,1350268,643245,270303,92311,27116,5390,1115,86,18
";

/// The source, and then the fields of [`Counts`]. A source printed some of its row's figures
/// (Chinese course write-ups and tutorials, Columbia's CSMM.101x, a university assignment,
/// Princeton's algs4 checklist); an independent implementation of docs/searches.md gave the rest.
const COUNTS: &str = "\
lab-report 283104765 123804765 bfs:prune=parent,test=batch solved 4 16 26 16 10 4 ULDR
lab-report 283104765 123804765 dfs:prune=parent,test=batch,order=LUDR,limit=4 solved 4 9 17 13 6 4 ULDR
lab-report 283104765 123804765 astar:prune=parent,test=batch,h=misplaced-with-blank,ties=fifo solved 4 5 11 5 6 3 ULDR
lab-report 134805726 123804765 bfs:prune=parent,test=batch solved 6 69 132 69 63 6 DRUULD
lab-report 134805726 123804765 dfs:prune=parent,test=batch,order=LUDR,limit=14 solved 12 3920 7134 7128 17 14 DRULURDLURDL
lab-report 134805726 123804765 astar:prune=parent,test=batch,h=manhattan-with-blank,ties=fifo solved 6 7 15 7 8 5 DRUULD
DFS-tutorial 283164705 123804765 dfs:limit=5 solved 5 18 34 31 6 5 UULDR
A*-tutorial 283164705 123804765 astar:prune=none,order=ULRD,h=misplaced-with-blank,ties=fifo solved 5 8 26 9 19 5 UULDR
BFS-tutorial 724506831 012345678 bfs:order=LRUD solved 26 164918 442326 164919 24983 27 LURDRDLLURRDLLURRULLDRRULL
Columbia 125340678 012345678 bfs:order=UDLR solved 3 10 30 11 12 4 ULL
Columbia 125340678 012345678 dfs:order=UDLR,prune=seen solved 3 181437 483832 181438 42913 66125 ULL
Columbia 618402735 012345678 bfs:order=UDLR solved 20 54094 145822 54095 18858 21 DRUULDRDLULURRDDLLUU
Columbia 618402735 012345678 dfs:order=UDLR,prune=seen solved 46142 51015 141330 51016 32943 46142 -
Columbia 618402735 012345678 astar:order=UDLR,prune=seen,ties=fifo solved 20 696 1857 697 407 20 DRUULDRDLULURRDDLLUU
ULRD-course 061742385 012345678 bfs:order=ULRD,test=child solved 16 5209 14020 5209 2883 16 RRDDLLUURDDLURUL
ULRD-course 061742385 012345678 iddfs:order=ULRD solved 16 20305 34998 - - - RRDDLLUURDDLURUL
ULRD-course 061742385 012345678 astar:order=ULRD,prune=closed solved 16 91 253 92 69 16 RRDDLLUURDDLURUL
ULRD-course 061742385 012345678 idastar:order=ULRD solved 16 165 278 - - - RRDDLLUURDDLURUL
ULRD-course 061742385 012345678 greedy:order=ULRD solved 16 16 44 17 14 16 RRDDLLUURDDLURUL
ULRD-course 502648173 012345678 greedy:order=ULRD solved 27 96 260 97 68 27 LDDRRULLURDDLURRULLDRURDLLU
Princeton 013425786 123456780 astar:prune=parent solved 4 4 9 5 6 4 RDRD
computed 867254301 123456780 bfs solved 31 181439 483838 181440 25136 31 LURURDLDRULLURRDLDLUURDDLUURDRD
computed 867254301 123456780 dfs solved 54151 54955 157455 54956 41534 54151 -
computed 867254301 123456780 astar solved 31 6728 17708 6729 3547 31 LURURDDLULURRDDLLUURRDLDLUURDRD
computed 867254301 123456780 astar:h=linear-conflict,ties=lifo solved 31 4166 10971 4167 2275 31 RULLDRRUULDLURDLDRURDLURULLDDRR
computed 867254301 123456780 astar:weight=1.5 solved 31 593 1586 594 378 31 RUULLDDRRUULDLDRRULURDLULDDRURD
computed 867254301 123456780 astar:h=perfect solved 31 31 90 32 30 31 RUULDDRUULDLDRRULLURDRULDLDRURD
computed 053216478 123456780 dfs:limit=8,prune=closed exhausted - 150 425 274 8 8 -
computed 053216478 123456780 dfs:limit=8,prune=improve solved 8 86 244 152 8 8 DRULDDRR
computed 243015786 123456780 bfs:prune=none solved 7 1418 3977 1419 2560 8 RULDRRD
computed 134805726 123804765 dfs:limit=16,prune=path solved 16 1996 3567 3558 17 16 LURDDRULULDRRULD
computed 123456780 123456780 bfs solved 0 0 0 1 1 0 -
";

/// The fields of [`Totals`], by that same independent implementation.
const TOTALS: &str = "\
123456780 bfs 181440 181440 3986672 0 16925343279 181439 45437076240
123456780 dfs 181440 1 14870881918 102722 24759160537 181437 67721170090
123456780 astar 181440 181440 3986672 0 143019256 15559 381484214
123456780 greedy 181440 2994 23818632 244 65655907 767 181510333
123456780 idastar 181440 181440 3986672 0 381335516 84448 632383584
123456780 astar:weight=2 181440 75581 4373518 16 81499307 7514 219780568
123456780 astar:h=manhattan-with-blank 181440 181440 3986672 0 274683861 24487 734666659
123456780 astar:order=UDLR,prune=seen,ties=fifo 181440 167743 4014234 4 303416901 28951 807508228
123456780 dfs:order=UDLR,prune=seen 181440 26 8045388900 66470 20169614139 181439 53966693924
123456780 dfs:limit=20 54802 35429 1049582 18 19639632030 157461 34066646032
123804765 bfs 181440 181440 3901468 0 15541945881 181436 41753960558
123804765 dfs 181440 18 9831136118 102720 10745492702 180468 30391665978
123804765 astar 181440 181440 3901468 0 94582553 9403 256066864
123804765 dfs:prune=parent,test=batch,order=LUDR,limit=14 6053 4990 78540 12 875657516 5829 1520622173
";

/// The fields of [`HeuristicTotals`], by that same independent implementation.
const HEURISTICS: &str = "\
123456780 misplaced 1290240 79 0 0
123456780 misplaced-with-blank 1451520 61 78 5040
123456780 manhattan 2540160 2351 0 0
123456780 manhattan-with-blank 2903040 4274 4650 136080
123456780 linear-conflict 2743200 2914 0 0
123456780 linear-conflict-pairs 2751840 2989 7 1800
123456780 gaschnig 1461168 165 0 0
123456780 row-column 1935360 421 0 0
123804765 misplaced 1290240 61 0 0
123804765 misplaced-with-blank 1451520 113 60 10080
123804765 manhattan 2661120 4975 0 0
123804765 manhattan-with-blank 2903040 5247 4100 90720
123804765 linear-conflict 2864160 6951 0 0
123804765 linear-conflict-pairs 2872800 7087 0 1200
";

/// How many states lie at each distance from a goal.
pub struct Depths {
    pub size: &'static str,
    /// Where the goal has its blank: `corner`, `edge` or `centre`.
    pub blank: &'static str,
    /// The counts from distance 0 up, separated by commas.
    pub histogram: &'static str,
}

/// What one search does from one start. A figure that is a dash is not checked.
#[derive(Debug)]
pub struct Counts {
    pub start: &'static str,
    pub goal: &'static str,
    pub search: &'static str,
    pub outcome: &'static str,
    pub length: &'static str,
    pub expanded: &'static str,
    pub generated: &'static str,
    pub visited: &'static str,
    pub peak_frontier: &'static str,
    pub max_depth: &'static str,
    pub moves: &'static str,
}

/// What one search does from all 181,440 states.
#[derive(Debug)]
pub struct Totals {
    pub goal: &'static str,
    pub search: &'static str,
    pub solved: &'static str,
    pub optimal: &'static str,
    pub length_sum: &'static str,
    pub gap_max: &'static str,
    pub expanded_sum: &'static str,
    pub expanded_max: &'static str,
    pub generated_sum: &'static str,
}

/// How one heuristic compares with the true distance on all 181,440 states.
#[derive(Debug)]
pub struct HeuristicTotals {
    pub goal: &'static str,
    pub heuristic: &'static str,
    pub sum: &'static str,
    pub exact: &'static str,
    pub overestimated: &'static str,
    pub inconsistent_moves: &'static str,
}

pub fn depths() -> impl Iterator<Item = Depths> {
    rows(DEPTHS).map(|[size, blank, _source, histogram]| Depths { size, blank, histogram })
}

pub fn counts() -> impl Iterator<Item = Counts> {
    rows(COUNTS).map(|[_source, start, goal, search, figures @ ..]: [&str; 12]| {
        let [outcome, length, expanded, generated, visited, peak_frontier, max_depth, moves] =
            figures;
        Counts {
            start,
            goal,
            search,
            outcome,
            length,
            expanded,
            generated,
            visited,
            peak_frontier,
            max_depth,
            moves,
        }
    })
}

pub fn totals() -> impl Iterator<Item = Totals> {
    rows(TOTALS).map(|[goal, search, figures @ ..]: [&str; 9]| {
        let [solved, optimal, length_sum, gap_max, expanded_sum, expanded_max, generated_sum] =
            figures;
        Totals {
            goal,
            search,
            solved,
            optimal,
            length_sum,
            gap_max,
            expanded_sum,
            expanded_max,
            generated_sum,
        }
    })
}

pub fn heuristic_totals() -> impl Iterator<Item = HeuristicTotals> {
    rows(HEURISTICS).map(|[goal, heuristic, sum, exact, overestimated, inconsistent_moves]| {
        HeuristicTotals { goal, heuristic, sum, exact, overestimated, inconsistent_moves }
    })
}

/// The words on each line of a table, of which there must be `COLUMNS`.
fn rows<const COLUMNS: usize>(
    table: &'static str,
) -> impl Iterator<Item = [&'static str; COLUMNS]> {
    table.lines().map(|line| line.split(' ').collect::<Vec<_>>().try_into().unwrap())
}
