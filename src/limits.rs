//! Every threshold on the size of a board, in cells, and of any other space. Each decides one thing, so that one can move
//! without moving the others.

/// The largest board. A tile is one byte.
pub(crate) const MAX_BOARD_CELLS: usize = 256;

/// The largest distance table. The next would take 87 GB.
pub(crate) const MAX_TABLE_CELLS: usize = 14;

/// The largest whole census. An order of the tiles is one word.
pub(crate) const MAX_CENSUS_CELLS: usize = 16;

/// The largest table under prices or for `in-order`, which has two bytes for each board.
pub(crate) const MAX_PRICED_CELLS: usize = 12;

/// The largest board with pattern databases for any problem, which the solver builds unasked.
pub(crate) const MAX_PATTERN_CELLS: usize = 16;

/// The largest board for which `build` makes pattern databases, if the problem is classic.
pub(crate) const MAX_BUILT_PATTERN_CELLS: usize = 25;

/// The largest board that fits one 64-bit word, at four bits a cell.
pub(crate) const MAX_PACKED_CELLS: usize = 16;

/// The largest board whose Lehmer rank and blank fit 32 bits together.
pub(crate) const MAX_CODED_CELLS: usize = 12;

/// Up to here a table takes a second or less, so the solver builds one that is not in its cache.
pub(crate) const MAX_ON_DEMAND_CELLS: usize = 12;

/// The same for a table under prices or for `in-order`.
pub(crate) const MAX_PRICED_ON_DEMAND_CELLS: usize = 10;

/// Up to here `build` writes a distance table into the cache, and past it pattern databases.
pub(crate) const MAX_CACHED_TABLE_CELLS: usize = 14;

/// Up to here every board's number of optimal solutions can be held at once.
pub(crate) const MAX_POLICY_CELLS: usize = 10;

/// Up to here a sample by distance is drawn in the table's order, and past it from a list of the
/// boards near the goal. A seed's boards depend on which, so this can never change.
pub(crate) const MAX_STRATIFIED_CELLS: usize = 14;

/// Up to here a sample comes with its answers, even if its distances were not chosen.
pub(crate) const MAX_ANSWERED_CELLS: usize = 16;

/// Up to here a distance that is only a side remark is still proved. Past it, the solver gives up
/// as soon as the board turns out to be hard, and where a solution is wanted it shortens one as it proves.
pub(crate) const MAX_ROUTINE_PROOF_CELLS: usize = 16;

/// The largest board for `h=perfect`, which holds a byte a state.
pub(crate) const MAX_PERFECT_CELLS: usize = 12;

/// The largest board for `h=walking-distance`. More would mean tens of millions of entries.
pub(crate) const MAX_WALKING_CELLS: usize = 16;

/// The largest space on which a heuristic has a value for each state, for an audit or from an
/// array, at eight bytes a state.
pub(crate) const MAX_VALUED_CELLS: usize = 12;

/// Up to here a table of a heuristic's values for searches must have every state.
pub(crate) const MAX_COMPLETE_TABLE_CELLS: usize = 10;

/// The largest space from whose every state searches are compared, or a program is graded.
pub(crate) const MAX_WHOLE_SPACE_CELLS: usize = 12;

/// The largest space from whose every state a browser compares searches. The next takes gigabytes.
pub(crate) const MAX_BROWSER_SPACE_CELLS: usize = 10;

/// Up to here a whole-space comparison keeps a row for each start, and so has exact percentiles.
pub(crate) const MAX_LISTED_CELLS: usize = 9;

/// Up to here a comparison has a table of distances, and past it asks the solver for each start's.
pub(crate) const MAX_HELD_DISTANCES_CELLS: usize = 12;

/// Up to here `bfs` and `iddfs` without duplicate detection are counted rather than run. Deeper
/// searches would outgrow the counters' 128 bits.
pub(crate) const MAX_COUNTED_CELLS: usize = 12;

/// Up to here a search from many starts has an array with a slot for every state, which is then
/// smaller than its hash table.
pub(crate) const MAX_DENSE_CELLS: usize = 10;

/// The same for many searches from one start, which have less work to repay the array.
pub(crate) const MAX_DENSE_VARIANTS_CELLS: usize = 9;

/// The largest space whose moves come from two small tables, which number placements in 13 bits.
pub(crate) const MAX_FACTORED_CELLS: usize = 10;

/// The largest board that shares one 64-bit word with its depth, in A*'s own hash table.
pub(crate) const MAX_HASHED_CELLS: usize = 14;

/// Up to here a search that records its states cannot outgrow memory, so its default node limit
/// is the high one.
pub(crate) const MAX_EXHAUSTIBLE_CELLS: usize = 12;

/// The most ranks of a space that is no classic board, for a census at three bits each. It allows for 13 pancakes.
pub(crate) const MAX_CENSUS_RANKS: u64 = 10_000_000_000;
/// The same for a table of its distances, at eight bytes each. It allows for 12 pancakes.
pub(crate) const MAX_TABLE_RANKS: u64 = 500_000_000;
/// Up to here such a table takes about a second, so it is made even for one start. Under prices, the limit is a quarter of this.
pub(crate) const MAX_ON_DEMAND_RANKS: u64 = 1 << 24;
/// The most states that are listed in a hash table, where the ranks are too many.
pub(crate) const MAX_HASHED_STATES: usize = 5_000_000;
/// The most states of such a space from all of which searches are compared, or a program is graded.
pub(crate) const MAX_WHOLE_SPACE_STATES: usize = 50_000_000;
/// The tallest stack of pancakes.
pub(crate) const MAX_PANCAKES: usize = 200;
/// The most edges of a graph.
pub(crate) const MAX_EDGES: usize = 200_000_000;

// What one threshold needs of another.
const _: () = {
    assert!(MAX_ON_DEMAND_CELLS <= MAX_TABLE_CELLS && MAX_CACHED_TABLE_CELLS <= MAX_TABLE_CELLS);
    assert!(MAX_STRATIFIED_CELLS <= MAX_TABLE_CELLS && MAX_PERFECT_CELLS <= MAX_TABLE_CELLS);
    assert!(MAX_WHOLE_SPACE_CELLS <= MAX_HELD_DISTANCES_CELLS);
    assert!(MAX_HELD_DISTANCES_CELLS <= MAX_TABLE_CELLS);
    assert!(MAX_COUNTED_CELLS <= MAX_ON_DEMAND_CELLS);
    assert!(MAX_COUNTED_CELLS <= MAX_HELD_DISTANCES_CELLS);
    assert!(MAX_POLICY_CELLS <= MAX_CODED_CELLS && MAX_VALUED_CELLS <= MAX_CODED_CELLS);
    assert!(MAX_DENSE_VARIANTS_CELLS <= MAX_DENSE_CELLS && MAX_DENSE_CELLS <= MAX_CODED_CELLS);
    assert!(MAX_HELD_DISTANCES_CELLS <= MAX_PRICED_CELLS && MAX_PRICED_CELLS <= MAX_CODED_CELLS);
    assert!(MAX_FACTORED_CELLS <= MAX_DENSE_CELLS);
};
