//! TypeScript's types.

use super::{NOTICE, flags_of, help_of, name_of, named_types};
use slidespace::bindings::{JsonField, JsonType, explorer_types, result_types};
use slidespace::commands::{COMMON_FLAGS, Flag, ValueKind};

/// The results of the package's functions.
const RESULTS: [&str; 5] = ["Solution", "Hint", "Run", "Comparison", "Census"];

fn union(words: &[&str]) -> String {
    words.iter().map(|word| format!("{word:?}")).collect::<Vec<_>>().join(" | ")
}

fn comment(indent: &str, meaning: &str) -> String {
    if meaning.is_empty() { String::new() } else { format!("{indent}/** {} */\n", meaning.trim()) }
}

fn option(flag: &Flag) -> String {
    let annotation = match flag.kind {
        _ if flag.name == "fixed" => "string | number | readonly number[]".into(),
        _ if flag.name == "h_values" => "Readonly<Record<string, string>>".into(),
        ValueKind::Switch => "boolean".into(),
        ValueKind::Count => "number | bigint".into(),
        ValueKind::Seconds => "number".into(),
        ValueKind::Bytes => "number | string".into(),
        ValueKind::Band => "number | string | readonly [least: number, most: number]".into(),
        ValueKind::Size => "string | readonly [rows: number, columns: number]".into(),
        ValueKind::Goal => "BoardLike".into(),
        ValueKind::Cost => "string | Readonly<Record<string, number>>".into(),
        ValueKind::Choice(words) => union(words),
        _ => "string".to_owned(),
    };
    // A page is not told how much memory is free.
    let help = help_of(flag).replace("what is free", "1GB");
    format!("{}  {}?: {annotation};\n", comment("  ", &help), flag.name)
}

pub fn options() -> String {
    let mut text =
        format!("// {NOTICE}\n\nimport type {{ BoardLike, Listeners }} from \"./types.js\";\n");
    let puzzle: Vec<_> =
        flags_of("build").into_iter().chain(COMMON_FLAGS.iter().copied()).collect();
    let mut add = |name: &str, parent: &str, flags: &[Flag], parameters: &[&str]| {
        text += &format!("\nexport interface {name}Options extends {parent} {{\n");
        text.extend(
            flags
                .iter()
                .filter(|flag| flag.is_portable() && !parameters.contains(&flag.name))
                .map(option),
        );
        text += "}\n";
    };
    add("Puzzle", "Listeners", &puzzle, &[]);
    let functions: [(_, _, &[_]); 6] = [
        ("Solve", "solve", &[]),
        ("Hint", "solve", &["all", "boards"]),
        ("Sample", "sample", &[]),
        ("Search", "search", &["search", "sweep"]),
        ("Compare", "compare", &["search"]),
        ("Stats", "stats", &[]),
    ];
    for (name, command, parameters) in functions {
        let mut own = flags_of(command);
        own.retain(|flag| puzzle.iter().all(|common| common.name != flag.name));
        add(name, "PuzzleOptions", &own, parameters);
    }
    text
}

fn annotation(json_type: &JsonType) -> String {
    match json_type {
        JsonType::Bool => "boolean".into(),
        JsonType::Integer | JsonType::Real => "number".into(),
        JsonType::Count => "Count".into(),
        JsonType::Text | JsonType::Board => "string".into(),
        JsonType::Interval => "Interval".into(),
        JsonType::List(inner) if matches!(**inner, JsonType::Nullable(_)) => {
            format!("({})[]", annotation(inner))
        }
        JsonType::List(inner) => format!("{}[]", annotation(inner)),
        JsonType::Nullable(inner) => format!("{} | null", annotation(inner)),
        JsonType::Word { .. } | JsonType::Object { .. } => name_of(json_type).into(),
    }
}

fn declaration(json_type: &JsonType) -> String {
    let member = |JsonField { name, meaning, json_type, may_be_absent }: &JsonField| {
        let mark = if *may_be_absent { "?" } else { "" };
        format!("{}  {name}{mark}: {};\n", comment("  ", meaning), annotation(json_type))
    };
    let name = name_of(json_type);
    match json_type {
        JsonType::Word { choices, .. } => {
            // As Prettier breaks a line of over 100 characters.
            let gap = if name.len() + union(choices).len() > 84 { "\n  " } else { " " };
            format!("\nexport type {name} ={gap}{};\n", union(choices))
        }
        JsonType::Object { meaning, fields, .. } => {
            let members: String = fields.iter().map(member).collect();
            format!("\n{}export interface {name} {{\n{members}}}\n", comment("", meaning))
        }
        _ => unreachable!("no other type has a name"),
    }
}

fn package_types() -> Vec<JsonType> {
    let mut results = result_types();
    results.retain(|json_type| RESULTS.contains(&name_of(json_type)));
    named_types(&results)
}

pub fn results() -> String {
    let declarations: String = package_types().iter().map(declaration).collect();
    format!("// {NOTICE}\n\nimport type {{ Count, Interval }} from \"./types.js\";\n{declarations}")
}

pub fn explorer_records() -> String {
    let known: Vec<_> = package_types().iter().map(name_of).collect();
    let mut own = named_types(&explorer_types());
    own.retain(|json_type| !known.contains(&name_of(json_type)));
    let imports = "import type { Run, Tap } from \"../src/results.js\";\nimport type { Count } from \"../src/types.js\";";
    format!("// {NOTICE}\n\n{imports}\n{}", own.iter().map(declaration).collect::<String>())
}
