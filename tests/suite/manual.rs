//! Runs the `console` examples of the README and of docs/.

use crate::tool::Tool;

/// A line of `...` stands for any lines.
fn matches(expected: &[&str], found: &[&str]) -> bool {
    match expected.split_first() {
        None => found.is_empty(),
        Some((&"...", rest)) => (0..=found.len()).any(|skipped| matches(rest, &found[skipped..])),
        Some((line, rest)) => found.first() == Some(line) && matches(rest, &found[1..]),
    }
}

#[test]
fn the_examples_print_what_they_show() {
    let pages =
        std::fs::read_dir("docs").unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_file());
    let mut examples = 0;
    for page in pages.chain(["README.md".into()]) {
        let (tool, text) = (Tool::new(), std::fs::read_to_string(&page).unwrap());
        let blocks = text.split("```console").skip(1).filter_map(|it| it.split("```").next());
        for example in blocks.flat_map(|it| it.split("\n$ ").skip(1)) {
            let lines: Vec<_> = example.trim_end().lines().collect();
            if let Some(name) = lines[0].strip_prefix("cat ") {
                tool.write(name, lines[1..].join("\n"));
                continue;
            }
            let ran = tool.run(lines[0].strip_prefix("slidespace ").unwrap());
            assert!(
                ran.code < 2 && matches(&lines[1..], &ran.out.lines().collect::<Vec<_>>()),
                "{page:?}: {}\n{}{}",
                lines[0],
                ran.out,
                ran.err
            );
            examples += 1;
        }
    }
    assert!(examples >= 8, "only {examples} examples were found");
}

#[test]
fn the_readmes_figure_is_what_its_command_makes() {
    let tool = Tool::new();
    tool.ok("compare --plots plots");
    assert!(
        tool.read("plots/nodes-by-distance.svg")
            == std::fs::read("docs/figures/nodes-by-distance.svg").unwrap()
    );
}
