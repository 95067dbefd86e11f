//! Limits on memory and time end a command with exit 3.

use crate::tool::Tool;

const TOP_ROW: &str = "1,2,3,4,5/?,?,?,?,?/?,?,?,?,?/?,?,?,?,?/?,?,?,?,?";

/// The exit code of a command, and its peak resident bytes as Linux last gave them.
#[cfg(target_os = "linux")]
fn code_and_peak(tool: &Tool, line: &str) -> (i32, u64) {
    use std::process::Stdio;
    let mut child = tool.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak = 0;
    loop {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let kilobytes =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        peak = kilobytes.map_or(peak, |text| 1024 * text.trim().parse::<u64>().unwrap());
        if let Some(status) = child.try_wait().unwrap() {
            return (status.code().unwrap(), peak);
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_command_takes_no_more_memory_than_it_is_allowed() {
    /// The code that a job touches, its stacks and its small lists, which the manual puts at 10 MB.
    const UNCOUNTED: u64 = 10_000_000;
    let tool = Tool::new();
    tool.write("large.txt", tool.ok("sample -n 1 --size 16x16"));
    tool.write("near.txt", tool.ok("sample -n 1 --size 4x4 --distance 19"));
    let idle = code_and_peak(&tool, "stats --size 2x2").1;
    for (line, megabytes, code) in [
        ("solve --file large.txt --time-limit 4", 20, 3),
        ("search 867254301 -s bfs:prune=path --max-nodes 1e9", 40, 3),
        ("compare --file near.txt --max-nodes 6e5 -s bfs -s bfs:order=URDL", 100, 3),
        ("sample --size 4x4 --distance 14", 20, 0),
        ("stats --size 3x4", 40, 0),
    ] {
        let (found, peak) =
            code_and_peak(&tool, &format!("{line} --threads 2 --max-memory {megabytes}MB"));
        assert_eq!(found, code, "{line}");
        assert!(
            (megabytes * 100_000..idle + UNCOUNTED + megabytes * 1_000_000).contains(&peak),
            "{line}: {peak} bytes"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_board_gets_its_answer_in_a_small_address_space() {
    let tool = Tool::new();
    tool.write("large.txt", tool.ok("sample -n 1 --size 16x16"));
    let script = "ulimit -v 300000; exec \"$0\" solve --file large.txt --threads 2 --time-limit 4";
    let ran = crate::tool::Ran::of(&mut tool.shell(script));
    assert!(ran.code == 3 && ran.out.contains("not proved optimal"), "{}", ran.err);
}

/// No table would fit this memory, so the answers show that none was begun.
#[test]
fn a_short_search_comes_before_any_table_and_gives_as_much() {
    let tool = Tool::new();
    let near_top_row = "1,2,3,4,0/6,7,8,9,5/11,12,13,14,10/16,17,18,19,15/21,22,23,24,20";
    for line in
        [format!("solve {near_top_row} --goal {TOP_ROW}"), "solve 1234/5678/9A0B --all".into()]
    {
        let row = &tool.json(&format!("{line} --max-memory 5MB"), 0)[0];
        assert_eq!([&row["distance"], &row["solutions"]], [1, 1], "{line}");
    }
    tool.write("near.txt", tool.ok("sample -n 8 --size 2x5 --distance 12"));
    let searched = tool.ok("solve --file near.txt --all --format json");
    assert!(!tool.path("cache").exists());
    tool.ok("build --size 2x5");
    assert_eq!(tool.ok("solve --file near.txt --all --format json"), searched);
}

/// The clock goes a second on whenever it is read, so no build can end in time.
#[test]
fn a_time_limit_that_was_given_covers_building() {
    use slidespace::{Boards, Context, Puzzle, SolveJob};
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    use std::time::Duration;
    let far_top_row = "0,24,23,22,21/20,19,18,17,16/15,14,13,12,11/10,9,8,7,6/5,4,3,2,1";
    for (board, puzzle) in [
        ("0BA9/8765/4312", Puzzle::new()),
        ("159D/26AE/37BF/48C0", Puzzle::new()),
        ("159D/26AE/37BF/48C0", Puzzle::new().cost(&"tile".parse().unwrap())),
        (far_top_row, Puzzle::new().goal(TOP_ROW)),
    ] {
        let tool = Tool::new();
        let seconds = AtomicU64::new(0);
        let clock = move || Duration::from_secs(seconds.fetch_add(1, Relaxed));
        let context = Context::new().cache(Some(tool.path("cache"))).clock(clock);
        let boards = Boards::from_words(&[board], &puzzle, &context).unwrap();
        let mut job = SolveJob::new().time_limit(Duration::from_secs(100));
        let solved = job.run_in(boards, &context).unwrap().rows.remove(0).result.unwrap();
        assert_eq!(solved.solution.unwrap().distance(), None, "{board}");
        assert!(!tool.path("cache").exists(), "{board}");
    }
}

#[test]
fn searches_that_run_at_once_share_the_memory() {
    let tool = Tool::new();
    tool.write("near.txt", tool.ok("sample -n 1 --size 4x4 --distance 19"));
    let one = "compare --file near.txt --threads 4 --max-nodes 6e5 --max-memory 200MB -s bfs";
    tool.ok(one);
    let ran = tool.run(&format!("{one} -s bfs:order=URDL -s bfs:order=RDLU -s bfs:order=DLUR"));
    assert!(
        ran.code == 3 && ran.err.contains("out of memory") && ran.err.contains("is in use"),
        "{}",
        ran.err
    );
}

#[test]
fn sampling_by_distance_keeps_to_the_memory_limit() {
    let tool = Tool::new();
    tool.fails("sample --size 4x4 --distance 20 --max-memory 20MB", 3, "allowed by --max-memory");
    tool.fails("sample --size 3x4 --distance 20 --max-memory 20MB", 3, "allowed by --max-memory");
    tool.fails("sample --size 3x4 --distance 35 -n 1e5 --max-memory 40MB", 3, "is in use");
    tool.ok("sample --size 4x4 --distance 12 --max-memory 20MB");
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_the_address_space_is_a_limit_like_any_other() {
    let tool = Tool::new();
    for (line, cause) in [
        ("search 867254301 -s bfs:prune=path --max-nodes 1e9", "out of memory after"),
        ("search 867254301 -s astar:h=zero,prune=none --max-nodes 1e9", "out of memory after"),
        ("stats --size 2x7 --max-memory 9GB", "which the system refuses"),
        ("audit --size 3x4 --heuristic zero --max-memory 9GB", "which the system refuses"),
        ("compare --threads 1000", "cannot start the threads"),
    ] {
        let mut limited = tool.shell(&format!("ulimit -v 400000; exec \"$0\" {line}"));
        let ran = crate::tool::Ran::of(limited.env("RAYON_NUM_THREADS", "2"));
        assert!(ran.code == 3 && ran.err.contains(cause), "{line}: exit {}: {}", ran.code, ran.err);
    }
}

/// A spec with every key set leaves `identify` one long search to try. It ends in time only if the
/// clock is read during that search.
#[test]
fn identify_stops_inside_a_search_when_its_time_is_up() {
    let tool = Tool::new();
    for spec in ["dfs:order=LURD,prune=none,test=removal", "iddfs:order=LURD,prune=path"] {
        let line = format!("identify 867254301 -s {spec} --expanded 10000000 --time-limit 0.01");
        tool.fails(&line, 3, "raise --time-limit");
    }
}
