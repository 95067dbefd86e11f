//! Python's types.

use super::{NOTICE, flags_of, help_of, name_of, named_types};
use slidespace::bindings::{JsonField, JsonType, result_types};
use slidespace::commands::{COMMANDS, COMMON_FLAGS, DRAW, Flag, ValueKind};

/// The width that the formatter keeps to.
const WIDTH: usize = 100;

/// The flags that a function has as parameters of its own, or has no use for.
fn parameters(function: &str) -> &'static [&'static str] {
    match function {
        "solve" | "merge" | "verify" => &["file"],
        "solve_many" => &["file", "pairs", "lines", "boards", "svg"],
        "sample" => &["count"],
        "search" => &["search", "sweep"],
        "compare" => &["search"],
        "identify" => &["search", "log"],
        "audit" => &["heuristic", "values", "command"],
        "build" | "export" => &["output", "array"],
        _ => &[],
    }
}

fn option_type(flag: &Flag) -> &'static str {
    match flag.kind {
        _ if flag.name == "fixed" => "str | int | Iterable[int] | None",
        ValueKind::Switch => "bool",
        ValueKind::Count => "int | None",
        ValueKind::Seconds => "float | None",
        ValueKind::Bytes => "int | str | None",
        ValueKind::Band => "BandLike | None",
        ValueKind::Size => "SizeLike | None",
        ValueKind::Goal => "GoalLike | None",
        ValueKind::Cost => "CostLike | None",
        ValueKind::Path => "PathLike | None",
        ValueKind::Shard => "str | tuple[int, int] | None",
        ValueKind::Assignment => "Mapping[str, PathLike] | None",
        ValueKind::Choice(_) | ValueKind::Text | ValueKind::Encoding | ValueKind::Program => {
            "str | None"
        }
    }
}

/// The class of a function's keyword arguments.
fn options_class(function: &str, flags: &[Flag]) -> String {
    let name: String =
        function.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    let mut text = format!("\n\nclass {name}Options(Options, total=False):\n");
    for flag in flags
        .iter()
        .filter(|flag| !flag.is_positional && !parameters(function).contains(&flag.name))
    {
        text += &format!("    {}: {}\n", flag.name, option_type(flag));
        text += match flag.name {
            "h_values" => "    heuristics: Mapping[str, HeuristicLike] | None\n",
            "directed" => "    space: Space | None\n",
            _ => "",
        };
    }
    if function == "sample" || function == "draw" {
        text += "    n: int | None\n";
    }
    if text.ends_with(":\n") { String::new() } else { text }
}

/// A flag's lines in a function's help.
fn help_lines(flag: &Flag) -> String {
    let mut lines = vec![format!("        {:13}", flag.name)];
    for word in help_of(flag).split(' ') {
        if lines[lines.len() - 1].len() + word.len() >= WIDTH {
            lines.push(" ".repeat(21));
        }
        *lines.last_mut().unwrap() += &format!(" {word}");
    }
    lines.join("\n") + "\n"
}

pub fn options() -> String {
    let mut text = format!(
        r#""""Each function's options. {NOTICE}"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from ._space import Space
    from ._types import BandLike, CostLike, GoalLike, HeuristicLike, PathLike, SizeLike


class Options(TypedDict, total=False):
    threads: int | None
    progress: bool | None
"#
    );
    text.extend(
        COMMON_FLAGS.iter().map(|flag| format!("    {}: {}\n", flag.name, option_type(flag))),
    );
    text.extend(
        COMMANDS.iter().map(|command| options_class(command.name, &flags_of(command.name))),
    );
    let puzzle: Vec<_> =
        flags_of("build").into_iter().filter(|flag| flag.name != "output").collect();
    let time_limit = flags_of("solve").into_iter().filter(|flag| flag.name == "time_limit");
    let proof: Vec<_> = puzzle.iter().copied().chain(time_limit).collect();
    let draw = DRAW.iter().copied().filter(|flag| flag.name != "count");
    text += &options_class("solve_many", &flags_of("solve"));
    text += &options_class("puzzle", &puzzle);
    text += &options_class("proof", &proof);
    text += &options_class("draw", &puzzle.iter().copied().chain(draw).collect::<Vec<_>>());

    let all = || COMMANDS.iter().flat_map(|command| command.flags());
    let mut paths: Vec<_> =
        all().filter(|flag| flag.kind == ValueKind::Path).map(|flag| flag.name).collect();
    paths.sort_unstable();
    paths.dedup();
    text += "\n\n# The options that take a path.\nPATHS = (\n";
    text.extend(paths.iter().map(|name| format!("    \"{name}\",\n")));
    text += ")\n\n# The end of each function's docstring.\nHELP = {\n";
    for command in COMMANDS {
        let is_own = |flag: &Flag| {
            !flag.is_positional && puzzle.iter().all(|common| common.name != flag.name)
        };
        let lines: String = command.flags().filter(is_own).map(|flag| help_lines(&flag)).collect();
        if !lines.is_empty() {
            text += &format!("    \"{}\": \"\"\"\n{lines}\"\"\",\n", command.name);
        }
    }
    text + "}\n"
}

/// The class that a value is converted to, if it is not left as JSON.
fn class_of(json_type: &JsonType) -> Option<&'static str> {
    match json_type {
        JsonType::List(inner) | JsonType::Nullable(inner) => class_of(inner),
        JsonType::Board => Some("Board"),
        _ if name_of(json_type).ends_with("Measure") => Some("Measure"),
        _ => Some(name_of(json_type)).filter(|&name| name == "SearchSummary"),
    }
}

fn annotation(json_type: &JsonType) -> String {
    match json_type {
        JsonType::Bool => "bool".into(),
        JsonType::Integer | JsonType::Count => "int".into(),
        JsonType::Real => "float".into(),
        JsonType::Text | JsonType::Word { .. } => "str".into(),
        JsonType::Interval => "list[float]".into(),
        JsonType::List(inner) => format!("list[{}]", annotation(inner)),
        JsonType::Nullable(inner) => format!("{} | None", annotation(inner)),
        JsonType::Board | JsonType::Object { .. } => class_of(json_type).unwrap_or("Json").into(),
    }
}

fn attribute(JsonField { name, meaning, json_type, may_be_absent }: &JsonField) -> String {
    let is_nullable = matches!(json_type, JsonType::Nullable(_));
    let or_none = if *may_be_absent && !is_nullable { " | None" } else { "" };
    let opening = format!("    {name}: Field[{}{or_none}] = Field(", annotation(json_type));
    let meaning = meaning.trim().replace("null", "None");
    let arguments: Vec<_> = [&*meaning]
        .into_iter()
        .chain(class_of(json_type))
        .map(|text| format!("{text:?}"))
        .collect();
    let line = format!("{opening}{})\n", arguments.join(", "));
    if line.len() <= WIDTH + 1 {
        return line;
    }
    format!("{opening}\n        {},\n    )\n", arguments.join(",\n        "))
}

pub fn fields() -> String {
    let mut text = format!(
        r#""""The results' fields. {NOTICE}"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._results import Field, Json

if TYPE_CHECKING:
    from ._native import Board
    from ._reports import Measure, SearchSummary
"#
    );
    let results = result_types();
    for json_type in named_types(&results) {
        let name = name_of(&json_type);
        let is_result = name != "Hint" && results.iter().any(|result| name_of(result) == name);
        // Python has one class for all measures, whose figures are floats.
        if let JsonType::Object { fields, .. } = &json_type
            && (is_result || name == "SearchSummary" || name == "RatioMeasure")
        {
            text += &format!("\n\nclass {name}Fields:\n");
            text.extend(fields.iter().map(attribute));
        }
    }
    text
}
