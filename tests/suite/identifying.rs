//! `identify`, and the conventions of real programs that it knows.

use crate::tool::board;
use slidespace::Search;

/// Board, goal, heuristic and ties, and then what A* in Python expands, generates and queues.
const PYTHON_COUNTS: &str = "\
216408753 123804765 manhattan heapq 164 450 278
216408753 123804765 manhattan board 203 557 344
156704283 123456780 manhattan heapq 289 781 475
156704283 123456780 manhattan board 147 388 236
152470836 123456780 manhattan heapq 192 518 318
152470836 123456780 manhattan board 251 679 413
052763184 123456780 manhattan heapq 797 2141 1282
052763184 123456780 manhattan board 681 1821 1094
216408753 123804765 misplaced heapq 1486 4079 2444
216408753 123804765 misplaced board 1178 3227 1934
";

#[test]
fn pythons_ties_give_their_known_counts() {
    for line in PYTHON_COUNTS.lines() {
        let words: Vec<_> = line.split(' ').collect();
        let search: Search =
            format!("astar:order=UDLR,h={},ties={}", words[2], words[3]).parse().unwrap();
        let run = search.run(&board(words[0]), &board(words[1]), None).unwrap();
        assert_eq!(
            [run.expanded, run.generated, run.queued].map(|count| count.to_string()),
            words[4..],
            "{line}"
        );
    }
}

/// The course's grader logs the calls of `insert()` for puzzle20.txt, puzzle21.txt and puzzle22.txt.
#[test]
fn the_twin_search_gives_the_counts_of_princetons_logs() {
    let run = |spec: &str, start| {
        spec.parse::<Search>().unwrap().run(&board(start), &board("123456780"), None).unwrap()
    };
    let starts = ["164708235", "523470861", "482365170"];
    assert_eq!(starts.map(|start| run("princeton-twin", start).queued + 2), [1968, 5033, 3978]);
    let other_log = starts.map(|start| run("twin:order=DRLU,ties=h+algs4", start));
    assert_eq!(
        other_log.map(|run| (run.queued + 2, run.visited)),
        [(1118, 673), (1978, 1173), (3008, 1775)]
    );
}
