//! How a message names a setting.

use slidespace::error::{Hint, Setting};

/// As an option of the package.
pub fn as_option(Hint { setting, value, .. }: &Hint) -> String {
    let name = setting.name();
    match (setting, value.as_deref()) {
        (Setting::Syntax, _) => "a setting is an option, as in { goal: \"spiral\" }".into(),
        (Setting::Build | Setting::Pairs | Setting::File, _) => of_the_tool(*setting),
        (_, None | Some("N" | "F" | "D")) => format!("`{name}`"),
        (_, Some(text)) => format!("`{name}: {text:?}`"),
    }
}

/// Stands in a message for a setting that the explorer lacks. No message has it otherwise.
const ABSENT: &str = "\0";

/// As a field of the explorer.
pub fn as_menu(Hint { setting, value, .. }: &Hint) -> String {
    let name = match setting.name() {
        "syntax" => return "give the board alone".into(),
        "max_memory" => return "this tab".into(),
        "max_nodes" => "node limit",
        "fixed" => "fixed tiles",
        "directed" => "one-way edges",
        known @ ("size" | "goal" | "cost" | "sample" | "seed" | "search" | "distance" | "wrap"
        | "graph" | "puzzle") => known,
        _ => return ABSENT.into(),
    };
    match (setting, value.as_deref()) {
        (Setting::Size, None) => "its rows, with / between them".into(),
        (Setting::Sample, None | Some("N")) => "a sample".into(),
        (_, None | Some("N" | "F" | "D")) => format!("the {name}"),
        (_, Some(text)) => format!("the {name} “{text}”"),
    }
}

/// The message, less each clause that advises a setting which the explorer lacks.
pub fn without_absent(mut message: String) -> String {
    while let Some(at) = message.find(ABSENT) {
        let openings = [": ", ". ", "; ", ", or ", " or "];
        let start = openings.iter().filter_map(|opening| message[..at].rfind(opening)).max();
        let end = [". ", "; "]
            .iter()
            .filter_map(|ending| message[at..].find(ending))
            .min()
            .map_or(message.len(), |length| at + length);
        match start {
            Some(start) => message.replace_range(start..end, ""),
            None => message.replace_range(at..=at, "a setting"),
        }
    }
    message
}

fn of_the_tool(setting: Setting) -> String {
    format!("the tool's {}", Hint::from(setting))
}
