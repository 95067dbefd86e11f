//! Reading moves.

use crate::tool::board;
use slidespace::{Move, Notation};

#[test]
fn moves_in_many_forms() {
    let (start, moves) = (board("123456780"), [Move::Left, Move::Left, Move::Up, Move::Right]);
    for text in [
        "LLUR",
        "l l u r",
        "Left, Left, Up, Right",
        "['Left', 'left', 'UP', 'Right']",
        "L2UR",
        "2LUR",
        "左左上右",
        "向左，向左，向上，向右",
        "←←↑→",
        "L → L → U → R",
        "8 7 4 5",
        "[8,7,4,5]",
        "8745",
        "⬅️⬅️⬆️➡️",
        "LLUR (4 moves)",
        "1. L 2. L 3. U 4. R",
        "Moves: ←←↑→",
        "1.← 2.← 3.↑ 4.→",
        "←2↑→ (4 moves)",
        "8→7→4→5",
        "8R 7R 4D 5L",
        "8L 7L 4U 5R",
        "Move tile 8 right, move tile 7 right, move tile 4 down, move tile 5 left",
        "123456708 123456078 123056478 123506478",
        "1 2 3/4 5 6/7 8 _ => 1 2 3/4 5 6/7 _ 8 => 1 2 3/4 5 6/_ 7 8 → 1 2 3/_ 5 6/4 7 8 → 1 2 3/5 _ 6/4 7 8",
        "Move.LEFT Move.LEFT Move.UP Move.RIGHT",
    ] {
        assert_eq!(Notation::Blank.read(&start, text).unwrap(), moves, "{text}");
    }
    assert_eq!(Notation::Tile.read(&start, "RRDL").unwrap(), moves);
    for (text, cause) in [
        ("LLL", "move 3 is illegal"),
        ("8 1", "move 2 is illegal"),
        ("L?", "'?'"),
        ("8R 7L", "move 2 is illegal"),
        ("123456708 123056478", "move 2 is illegal"),
        ("123456708 123456708 1234", "4 of 9 tiles"),
        ("123456708 123456788", "board 2 of the path: tile 8 appears twice"),
        ("L 3", "'3'"),
        ("Left, Sideways", "'sideways'"),
        ("L99999999999999999999999", "ten million"),
    ] {
        assert!(
            Notation::Blank.read(&start, text).unwrap_err().to_string().contains(cause),
            "{text}"
        );
    }
}
