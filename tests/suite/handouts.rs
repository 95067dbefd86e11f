//! Exam questions, handouts, and the command at the foot of a page. .ci/latex.py typesets the LaTeX.

use crate::tool::Tool;
use std::collections::BTreeSet;

#[test]
fn each_student_gets_a_board_that_takes_so_many_expansions_under_any_ties() {
    let tool = Tool::new();
    tool.write("class.csv", "Our class\nId;Name\n1;Łukasz\n\n2;<b>Bo\n3;Cy\n");
    for puzzle in ["--size 3x3", "--puzzle pancake:6", "--size 3x3 --cost tile"] {
        let line = format!(
            "sample {puzzle} --students class.csv -n 4 -s astar --expansions 5..8 --handout exam.html --key key.html"
        );
        let rows = tool.json(&line, 0);
        let boards: BTreeSet<_> = rows.iter().map(|row| row["board"].as_str().unwrap()).collect();
        assert_eq!(
            (boards.len(), &rows[3]["student"], &rows[4]["student"]),
            (12, &"Łukasz".into(), &"<b>Bo".into())
        );
        for board in &boards {
            let searches: String = ["deep", "fifo", "lifo", "g", "board", "heapq", "java"]
                .map(|ties| format!(" -s astar:ties={ties}"))
                .concat();
            for run in tool.json(&format!("search '{board}' {puzzle}{searches}"), 0) {
                assert!((5..=8).contains(&run["expanded"].as_u64().unwrap()), "{run}");
            }
        }
        let [exam, key] = ["exam.html", "key.html"].map(|name| tool.text(name));
        assert!(
            boards
                .iter()
                .all(|board| exam.contains(board) && key.contains(&format!("from {board}")))
        );
        assert!(
            exam.contains("Questions for &lt;b&gt;Bo")
                && !exam.contains("optimal")
                && !exam.contains(" f=")
        );
        assert_eq!(exam.matches(r#"class="sheet""#).count(), 3);
    }
}

#[test]
fn a_board_that_only_some_ties_finish_in_time_is_left_out() {
    let tool = Tool::new();
    let count = |search: &str| {
        let refusal = tool.run(&format!("sample -n 9999 -s {search} --expansions 8")).err;
        refusal.split(' ').nth(2).unwrap().parse::<u32>().unwrap()
    };
    assert!((1..count("astar:ties=deep")).contains(&count("astar")));
}

#[test]
fn unique_boards_have_one_optimal_solution() {
    let tool = Tool::new();
    for (flags, count) in
        [("-n 30", 30), ("--per-distance 2 --distance 20..22", 6), ("-n 9 --puzzle pancake:7", 9)]
    {
        let rows = tool.json(&format!("sample --unique {flags}"), 0);
        assert!(rows.len() == count && rows.iter().all(|row| row["solutions"] == 1), "{flags}");
    }
    tool.fails("sample --unique --distance 31 -n 1", 2, "only 0 of the boards");
}

#[test]
fn a_bad_request_for_a_handout_is_refused() {
    let tool = Tool::new();
    tool.write("twice.txt", "Al\nal\n");
    for (flags, cause) in [
        ("--students twice.txt", "line 2"),
        ("--expansions 5..8", "needs"),
        ("-s astar --expansions 5..", "up to 100"),
        ("--handout exam.pdf", "not .pdf"),
        ("--handout a.tex --key a.tex", "named twice"),
    ] {
        tool.fails(&format!("sample {flags}"), 2, cause);
    }
}

#[test]
fn the_command_at_the_foot_of_a_page_makes_that_page() {
    let tool = Tool::new();
    tool.write("answers.csv", "board,moves\n1 2 3 4 0 5,L\n");
    tool.write("graph.csv", "from,to\na,b\nb,c\n");
    for line in [
        "grade --file answers.csv --size 3x2 --notation tile",
        "grade --file answers.csv --size 2x3 --wrap rows --notation tile",
        "audit --size 2x3 --heuristic manhattan-with-blank --notation number",
        "audit --size 4x5 --sample 1 --heuristic manhattan --time-limit 0",
        "compare --size 4x4 --sample 2 -s greedy --time-limit 0",
        "compare --size 2x3 --results mine=answers.csv --notation tile --sample 3 -s bfs",
        "compare --graph graph.csv --directed --goal c",
        "stats --size 2x4 --cost sqrt --max-distance 5",
    ] {
        tool.run(&format!("{line} --report first.html"));
        let page = tool.text("first.html");
        let markup = page
            .rsplit_once(r#"<code class="command">"#)
            .unwrap()
            .1
            .split("</code>")
            .next()
            .unwrap();
        let command = markup.replace("<span>", "").replace("</span>", "").replace("&quot;", "\"");
        tool.run(command.strip_prefix("slidespace ").unwrap());
        assert!(tool.text("report.html") == page, "{line}: {command}");
    }
}
