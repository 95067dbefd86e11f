use crate::measure::{Tool, row, time};
use slidespace::{Board, BoardReader};
use slidy::puzzle::puzzle::Puzzle;
use slidy::solver::{size4x4::stm::solver::Solver, solver::Solver as _};

/// Korf's first board.
const HARD: &str = "14,13,15,7,11,12,9,5,6,0,2,1,4,8,10,3 --goal blank-first";

/// slidy knows only the ordered goal, which is blank-first turned and relabelled.
fn for_slidy(board: &Board) -> Puzzle {
    let tiles: Vec<u8> = board.tiles().iter().rev().map(|it| (16 - it) % 16).collect();
    Board::new(board.shape(), &tiles).unwrap().to_string().parse().unwrap()
}

pub fn run(tool: &Tool) {
    let (name, text) = match std::env::var_os("KORF100") {
        Some(path) => ("Korf's 100", std::fs::read_to_string(path).unwrap()),
        None => (
            "100 random boards",
            tool.output("sample -n 100 --size 4x4 --goal blank-first --no-answers"),
        ),
    };
    std::fs::write(tool.path("boards"), &text).unwrap();
    let line = "solve --file boards --goal blank-first";
    let cold = tool.time(1, line);
    let warm = tool.time(5, line);
    let build = tool.time(3, "build --size 4x4");
    let large = tool.time(9, line);

    let boards: Vec<_> = BoardReader::new(text.as_bytes(), None)
        .map(|it| for_slidy(&it.unwrap().board.unwrap()))
        .collect();
    let mut lengths = Vec::new();
    let peer = time(1, || {
        let solver = Solver::new();
        lengths = boards.iter().map(|it| solver.solve(it).unwrap().len_stm::<u64>()).collect();
    });
    assert!(tool.json(line).iter().map(|it| it["distance"].as_u64().unwrap()).eq(lengths));
    row(&format!("{name}, from an empty cache"), cold, Some(("slidy", peer)));
    row("with the small databases cached", warm, Some(("slidy", peer)));
    row("with the large pair", large, Some(("slidy", peer)));
    row("`build --size 4x4`", build, None);

    let line = format!("search {HARD} -s korf --threads 1");
    let (cost, nodes) = (tool.time(3, &line), tool.json(&line)[0]["generated"].as_f64().unwrap());
    row(
        &format!("plain `idastar`, {:.0} million generated a second", nodes / cost.seconds / 1e6),
        cost,
        None,
    );
}
