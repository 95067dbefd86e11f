//! Times slidespace beside its peers. docs/performance.md gives the method.

mod fifteen;
mod measure;
mod peer;
mod searches;
mod solving;
mod tables;

use measure::Tool;

type Part = (&'static str, fn(&Tool));

const PARTS: [Part; 7] = [
    ("compare", searches::compare),
    ("searches", searches::informed),
    ("solve", solving::solve),
    ("tables", tables::small),
    ("fifteen", fifteen::run),
    ("shards", searches::shards),
    ("large", tables::large),
];

fn main() {
    let names: Vec<String> = std::env::args().skip(1).collect();
    if names.first().is_some_and(|it| it == measure::WATCH) {
        return measure::watch(&names[1..]);
    }
    if let Some(name) = names.iter().find(|name| !PARTS.iter().any(|it| it.0 == *name)) {
        eprintln!("there is no part {name}; the parts are {:?}", PARTS.map(|it| it.0));
        std::process::exit(2);
    }
    let tool = Tool::build();
    for (name, run) in PARTS.iter().filter(|it| names.is_empty() || names.contains(&it.0.into())) {
        println!(
            "\n| {name} | slidespace | memory | peer | time | ratio |\n|---|--:|--:|---|--:|--:|"
        );
        run(&tool);
    }
}
