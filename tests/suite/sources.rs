//! The rules of docs/architecture.md that a compiler does not check.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

struct SourceFile {
    path: PathBuf,
    /// The module of the crate's root that it belongs to.
    module: String,
    /// Its lines, less comments and unit tests.
    code: Vec<String>,
}

fn sources() -> Vec<SourceFile> {
    let mut files = Vec::new();
    let mut paths = vec![PathBuf::from("src")];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|ending| ending == "rs")
            && !path.ends_with("tests.rs")
        {
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.split("mod tests {").next().unwrap().lines().map(str::trim);
            let code = lines.filter(|line| !line.starts_with("//")).map(String::from).collect();
            let module = Path::new(path.iter().nth(1).unwrap()).file_stem().unwrap();
            files.push(SourceFile { module: module.to_str().unwrap().into(), path, code });
        }
    }
    assert!(files.len() > 100);
    files
}

/// The cells of each row of the table in docs/architecture.md that has this header.
fn documented_table(header: &str) -> Vec<Vec<String>> {
    let page = std::fs::read_to_string("docs/architecture.md").unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with(header)).skip(2);
    let cells =
        |row: &str| row.split('|').skip(1).map(|cell| cell.trim().replace('`', "")).collect();
    rows.take_while(|line| line.starts_with('|')).map(cells).collect()
}

#[test]
fn each_module_imports_only_from_those_before_it() {
    let table = documented_table("| Module |");
    let order: Vec<&str> = table.iter().flat_map(|row| row[0].split(", ")).collect();
    let place = |module: &str| order.iter().position(|listed| *listed == module);
    for file in sources().iter().filter(|file| !["lib", "main", "testing"].contains(&&*file.module))
    {
        let own =
            place(&file.module).unwrap_or_else(|| panic!("{} is not in the table", file.module));
        for path in file.code.iter().flat_map(|line| line.split("crate::").skip(1)) {
            let used = path.split(|sign: char| !sign.is_alphanumeric()).next().unwrap();
            assert!(place(used).is_some_and(|place| place <= own), "{:?} uses {used}", file.path);
        }
    }
}

#[test]
fn only_the_platform_knows_the_operating_system() {
    let of_a_target = ["cfg(unix", "cfg(windows", "target_os", "target_family", "std::os"];
    let of_any_system = [
        "std::fs",
        "std::env",
        "std::process",
        "std::thread",
        "Instant",
        "SystemTime",
        "stdout",
        "stderr",
        "stdin",
        "println!",
        ".metadata()",
        ".is_file()",
        ".is_dir()",
        ".exists()",
        ".read_dir()",
        ".canonicalize()",
    ];
    for file in sources().iter().filter(|file| file.module != "platform") {
        // The tool is a process, with arguments and a console.
        let is_tool = ["cli", "main"].contains(&&*file.module);
        let signs = of_a_target.iter().chain(if is_tool { &[][..] } else { &of_any_system });
        for sign in signs {
            assert!(
                !file.code.iter().any(|line| line.contains(sign)),
                "{:?} has {sign}",
                file.path
            );
        }
    }
}

#[test]
fn the_library_keeps_no_state_of_the_process_and_names_flags_only_through_hints() {
    for file in
        sources().iter().filter(|file| file.module != "cli" && !file.path.ends_with("signals.rs"))
    {
        for line in &file.code {
            assert!(
                !line.contains("static ") || line.contains("'static"),
                "{:?}: {line}",
                file.path
            );
            // Reports show commands, and one reason for a grade is a value of released JSON.
            let may_name_flags = file.module == "report"
                || file.path.ends_with("hint.rs")
                || line.contains("use --notation");
            assert!(may_name_flags || !line.contains(" --"), "{:?}: {line}", file.path);
        }
    }
}

#[test]
fn no_two_types_share_a_name_and_no_closure_calls_its_argument_it() {
    let mut homes = BTreeMap::new();
    for file in sources() {
        for line in &file.code {
            let mut between_bars =
                line.split('|').skip(1).step_by(2).filter(|_| !line.contains('"'));
            let has_it = |text: &str| {
                text.split(|sign: char| !sign.is_alphanumeric() && sign != '_')
                    .any(|word| word == "it")
            };
            assert!(!between_bars.any(has_it), "{:?}: {line}", file.path);

            let mut words = line
                .split([' ', '<', '(', ';', ':'])
                .skip_while(|word| word.starts_with("pub") || word.ends_with(')'));
            // The platform has the same types for each target.
            if matches!(words.next(), Some("struct" | "enum" | "trait"))
                && file.module != "platform"
            {
                let name = words.next().unwrap().to_owned();
                let other = homes.insert(name.clone(), file.path.clone());
                assert!(other.is_none(), "{name} is in {other:?} and in {:?}", file.path);
            }
        }
    }
    assert!(homes.contains_key("Board") && homes.contains_key("Walks"));
}

#[test]
fn the_table_of_size_thresholds_is_that_of_the_code() {
    let code = std::fs::read_to_string("src/limits.rs").unwrap();
    let constants = code.lines().filter_map(|line| line.strip_prefix("pub(crate) const "));
    let mut constants: Vec<_> = constants.map(String::from).collect();
    let table = documented_table("| Threshold |");
    let mut rows: Vec<_> =
        table.iter().map(|row| format!("{}: usize = {};", row[0], row[1])).collect();
    constants.sort();
    rows.sort();
    assert!(!rows.is_empty());
    assert_eq!(rows, constants);
}
