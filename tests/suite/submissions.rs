//! Programs that are run once for each board: what they are given, how they are contained, and what is handed back.

use crate::commands::pick;
use crate::tool::Tool;
use serde_json::{Value, json};
use std::io::Write;

/// It answers the two boards of [`tool`], given as its argument.
const SOLVER: &str = "case $1 in 123456708) echo Moves: R;; 013425786) echo Moves: RDRD;; esac\n";
const CLASS: &str = "grade --file boards.txt --submissions class --by-student";

fn tool(files: &[(&str, &str)]) -> Tool {
    let tool = Tool::new();
    tool.write("boards.txt", "123456708\n013425786\n");
    for (name, text) in files {
        tool.write(name, text);
    }
    tool
}

fn verdicts(tool: &Tool, flags: &str, code: i32) -> Value {
    tool.json(&format!("{CLASS} {flags}"), code)
        .iter()
        .map(|row| pick(row, "student student_verdict faults"))
        .collect()
}

#[test]
fn placeholders_give_the_board_in_each_form() {
    let tool = tool(&[("show.sh", "printf '<%s>' \"$@\" >seen; cat >>seen; echo R\n")]);
    tool.write("boards.txt", "123456708");
    for (flags, seen) in [
        (
            "--command 'sh show.sh {board:,} {board:} {board:|}'",
            "<1,2,3,4,5,6,7,0,8><123456708><1|2|3|4|5|6|7|0|8>",
        ),
        ("--command 'sh show.sh {board: }' --blank '*'", "<1><2><3><4><5><6><7><*><8>"),
        ("--command 'sh show.sh {board: }'", "<1><2><3><4><5><6><7><0><8>"),
        (
            r#"--command "sh show.sh '{board}' \"{grid}\"""#,
            "<1 2 3/4 5 6/7 0 8><1 2 3\n4 5 6\n7 0 8>",
        ),
        (
            r"--command 'sh show.sh ${board} {x}' --input '2\n{grid:,}' --blank _",
            "<{x}>2\n1,2,3\n4,5,6\n7,_,8\n",
        ),
        (r"--command 'sh show.sh <{file}'", "<>1 2 3\n4 5 6\n7 0 8\n"),
        (r"--command 'sh show.sh <{file}' --input '3\n{board:}'", "<>3\n123456708\n"),
        (r"--command 'read path; sh show.sh <$path' --input {file}", "<>1 2 3\n4 5 6\n7 0 8\n"),
    ] {
        tool.ok(&format!("grade --file boards.txt {flags}"));
        assert_eq!(tool.text("seen"), seen, "{flags}");
    }
    for (flags, cause) in [
        ("--file boards.txt --command true --input 2", "must give the program its board"),
        ("--file boards.txt --command 'cat {submission}'", "--submissions must be given"),
        ("--file boards.txt --command true --output-file ../x", "within the program's folder"),
        ("--file boards.txt --input {board}", "--command"),
        ("--command 'echo {board}'", "--file, --sample or --expose"),
    ] {
        tool.fails(&format!("grade {flags}"), 2, cause);
    }
    let compared =
        &tool.json("compare --file boards.txt -s astar --solver 'mine=sh show.sh {board:}'", 0)[0];
    assert_eq!(pick(&compared["searches"][1], "label solved"), json!(["mine", 1]));
}

#[test]
fn an_output_file_is_never_stale_and_nothing_of_the_users_is_changed() {
    let tool = tool(&[("solver.sh", SOLVER), ("work/out/output.txt", "Moves: R\n")]);
    let grade = |command: &str, code| {
        let mut grade = tool.command(&format!("grade --file ../boards.txt --output-file out/output.txt --format json --command '{command}'"));
        let ran = crate::tool::Ran::of(grade.current_dir(tool.path("work")));
        assert_eq!(ran.code, code, "{}", ran.err);
        ran.out
    };
    grade("sh ../solver.sh {board:} >>out/output.txt", 0);
    assert_eq!(
        grade("true {board}", 1)
            .matches("\"reason\":\"the program ended without writing out/output.txt\"")
            .count(),
        2
    );
    assert_eq!(
        (tool.files_in("work/out").len(), tool.text("work/out/output.txt").as_str()),
        (1, "Moves: R\n")
    );
}

#[test]
fn each_student_runs_in_a_copy_whatever_the_name_of_the_file() {
    let hostile = "class/-x $(touch made) `touch made`;'\"{board}.sh";
    let tool = tool(&[
        (hostile, SOLVER),
        ("class/B.sh", "rm -f ./*; echo Moves: UU"),
        ("class/b.sh", SOLVER),
        ("class/.DS_Store", ""),
    ]);
    let before = tool.files_in("class");
    for command in [
        "'sh {submission} {board:}; ! ls made'",
        r#""sh '{submission}' {board:}""#,
        r#"'sh "{submission}" {board:}'"#,
    ] {
        let found = verdicts(&tool, &format!("--command {command}"), 1);
        assert_eq!(found[0], json!([&hostile[6..], "correct", []]), "{command}");
        assert_eq!(json!([found[1][1], found[2]]), json!(["faulty", ["b.sh", "correct", []]]));
    }
    assert_eq!(tool.files_in("class"), before);
    tool.fails(&format!("{CLASS} --command true --marks class/marks.csv"), 2, "outside the folder");
}

#[test]
fn the_exports_of_course_systems_are_unpacked() {
    let tool = tool(&[
        ("class/adamsann_101_9001_solver-1.sh", ". ./helper.sh"),
        ("class/adamsann_101_9002_helper.sh", SOLVER),
        ("class/bellbo_LATE_102_9003_solver.sh", SOLVER),
        ("class/dunndi_104_9005_work.zip", "not an archive"),
    ]);
    let mut zip = zip::ZipWriter::new(
        std::fs::File::create(tool.path("class/colecy_103_9004_work.zip")).unwrap(),
    );
    for name in ["project/solver.sh", "__MACOSX/project/._solver.sh", "../../escaped.sh"] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(SOLVER.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    let run = "--command 'sh solver.sh {board:}' --marks marks.csv";
    assert_eq!(
        verdicts(&tool, run, 1),
        json!([
            ["adamsann_101", "correct", []],
            ["bellbo_102", "correct", []],
            ["colecy_103", "correct", []],
            ["dunndi_104", "faulty", ["does-not-build"]]
        ])
    );
    assert!(tool.text("marks.csv").contains("\nbellbo_102,102,100,100,2,2,correct,,false\n"));

    let moodle = self::tool(&[
        ("class/Zoë Ng_77_assignsubmission_file_/hw1/solver.sh", SOLVER),
        ("class/Al B_78_assignsubmission_file_solver.sh", SOLVER),
    ]);
    moodle.ok(&format!("{CLASS} {run}"));
    assert!(moodle.text("marks.csv").contains("Zoë Ng_77_assignsubmission_file_,77,100"));
    let alike = self::tool(&[("class/hw_1_2_ann.sh", SOLVER), ("class/hw_1_2_bob.sh", SOLVER)]);
    assert_eq!(
        alike.json(&format!("{CLASS} --command 'sh {{submission}} {{board:}}'"), 0).len(),
        2
    );
    let package = self::tool(&[("class/ann/src/solver.sh", SOLVER)]);
    package.ok(&format!("{CLASS} --command 'sh src/solver.sh {{board:}}'"));
}

#[test]
fn each_failure_is_its_own_programs_alone() {
    let tool = tool(&[
        ("class/a-right/main.txt", SOLVER),
        ("class/b-no-build/notes.txt", ""),
        ("class/c-crashes/main.txt", "echo depth: 1; echo 'IndexError: oops' >&2; exit 1"),
        ("class/d-slow/main.txt", "while :; do echo thinking; sleep 0.1; done"),
        ("class/e-floods/main.txt", "yes thinking"),
        ("class/f-fills-disk/main.txt", "yes thinking >log"),
        (
            "class/g-memory/main.txt",
            "setsid sh -c 'head -c 900000000 /dev/zero | tail; sleep 600' & sleep 600",
        ),
        ("class/h-menu-loops/main.txt", &format!("{SOLVER} yes 'Again? '")),
    ]);
    tool.write("boards.txt", "013425786");
    let flags = "--prepare 'cp main.txt main.sh' --command 'sh main.sh {board:}' --time-limit 4 --program-memory 100MB";
    let rows = tool.json(&format!("{CLASS} {flags}"), 1);
    let faults: Value = rows.iter().map(|row| row["faults"][0].clone()).collect();
    assert_eq!(
        faults,
        json!([
            null,
            "does-not-build",
            "no-answer",
            "stalls",
            "too-much-output",
            "too-much-output",
            "out-of-memory",
            null
        ])
    );
    for (place, words) in [(1, "main.txt"), (2, "IndexError: oops")] {
        assert!(rows[place]["diagnosis"].as_str().unwrap().contains(words), "{}", rows[place]);
    }
}

#[test]
fn a_program_that_fails_on_the_easiest_boards_is_not_run_on_the_rest() {
    let tool = tool(&[]);
    let rows =
        tool.json("grade --sample 13 --command 'echo {board} >>runs; echo oops >&2; false'", 1);
    assert_eq!((rows.len(), tool.text("runs").lines().count()), (13, 10));
    assert!(rows[0]["diagnosis"].as_str().unwrap().ends_with("without an answer: oops"));
}

#[test]
fn a_program_that_reads_a_board_a_line_is_contained_too() {
    let tool = tool(&[]);
    for (command, cause) in [
        ("while :; do echo thinking; sleep 0.1; done' --time-limit '0.5", "stalled for 0.5 s"),
        ("head -c 900000000 /dev/zero | tail; sleep 600", "ran out of its 100.0 MB of memory"),
    ] {
        tool.fails(
            &format!("grade --file boards.txt --program-memory 100MB --command '{command}'"),
            3,
            cause,
        );
    }
}

/// The processes that have this argument.
fn survivors(argument: &str) -> usize {
    let lines = std::fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|entry| std::fs::read(entry.path().join("cmdline")).ok());
    lines
        .filter(|line| line.split(|&byte| byte == 0).any(|word| word == argument.as_bytes()))
        .count()
}

#[test]
fn no_child_outlives_its_run_or_an_interrupted_tool() {
    let mark = format!("600.{}", std::process::id());
    let children =
        format!("setsid sleep {mark} >/dev/null 2>&1 & timeout 700 sleep {mark} >/dev/null 2>&1 &");
    let tool = tool(&[("class/a.sh", &format!("{children}\n{SOLVER}"))]);
    std::fs::create_dir(tool.path("temporary")).unwrap();
    tool.ok(&format!("{CLASS} --command 'sh {{submission}} {{board:}}'"));
    tool.ok(&format!("grade --file boards.txt --command '{children} echo R; echo RDRD'"));
    assert_eq!(survivors(&mark), 0);

    let mut grade = tool.command(&format!("{CLASS} --command 'sh {{submission}}; sleep 600'"));
    let mut grade = grade.env("TMPDIR", tool.path("temporary")).spawn().unwrap();
    while survivors(&mark) < 3 {
        assert!(grade.try_wait().unwrap().is_none());
    }
    assert_eq!(tool.files_in("temporary").len(), 1);
    assert!(tool.shell(&format!("kill -TERM {}", grade.id())).status().unwrap().success());
    grade.wait().unwrap();
    assert_eq!((survivors(&mark), tool.files_in("temporary").len()), (0, 0));
}

#[test]
fn a_vague_count_that_a_correct_search_may_give_costs_nothing() {
    // These are the pushes of a correct A* that breaks ties by its path. They lie in the bands of one that counts the blank.
    let pushes = [
        ("315286470", 16, 162),
        ("348125760", 16, 98),
        ("413756082", 12, 58),
        ("243608751", 16, 111),
        ("273156804", 13, 60),
        ("283167405", 13, 63),
        ("154032786", 13, 87),
        ("418602753", 16, 127),
    ];
    let tool = Tool::new();
    tool.write("boards.txt", pushes.map(|(board, ..)| board).join("\n"));
    let mark = |word: &str| {
        for (board, length, count) in pushes {
            tool.write(board, format!("Moves: {length}\nNodes {word}: {count}\n"));
        }
        tool.run("grade --file boards.txt --command 'cat {board:}' -s astar --marks marks.csv");
        tool.text("marks.csv").lines().last().unwrap().to_owned()
    };
    assert_eq!(mark("explored"), "The program,,100,100,8,8,unexplained,,true");
    assert_eq!(mark("expanded"), "The program,,80,100,8,8,faulty,counts-blank; overestimates,true");
    assert_eq!(mark("pushed"), "The program,,100,100,8,8,correct,,false");
}

#[test]
fn exposing_boards_are_added_after_the_others() {
    let tool = tool(&[]);
    let rows =
        tool.json("grade --file boards.txt --expose --command 'echo unsolvable #{board}'", 1);
    assert!(
        rows.len() == 10
            && rows.iter().map(|row| row["line"].clone()).eq((1..=10).map(Value::from)),
        "{rows:?}"
    );
    for spec in ["astar:h=manhattan-with-blank,prune=closed", "astar:prune=seen", "greedy"] {
        let is_longer = |row: &Value| {
            tool.json(&format!("search {} -s {spec}", row["board"]), 0)[0]["gap"] != 0
        };
        assert!(rows[2..].iter().filter(|row| is_longer(row)).count() >= 2, "{spec}");
    }
    tool.fails("grade --file boards.txt --expose", 2, "--command");
}

#[test]
fn marks_and_pages_follow_the_rule() {
    use crate::student::{RIGHT, Student};
    let tool = Tool::new();
    let blank = Student { counts_blank: true, ..RIGHT };
    let short: String =
        RIGHT.rows("=short").lines().skip(2).map(|line| format!("{line}\n")).collect();
    let rows = [
        RIGHT.rows("../Ann"),
        blank.rows("<b>Bo"),
        short,
        Student { of_steps: |steps| steps.min(1), ..RIGHT }.rows("Di"),
    ];
    tool.write("class.csv", format!("student,board,length,expanded\n{}", rows.concat()));
    let grade = "grade --file class.csv -s astar:h=manhattan --points 40";
    let graded = tool.json(
        &format!("{grade} --by-student --marks marks.csv --feedback pages --report class.html"),
        1,
    );
    let right = graded[1]["optimal"].as_u64().unwrap();
    let marks = tool.text("marks.csv");
    let marks: Vec<_> = marks.lines().collect();
    assert_eq!(
        marks[..2],
        [
            "student,id,mark,out_of,boards_right,boards,student_verdict,faults,needs_review",
            "../Ann,,40,40,8,8,correct,,false"
        ]
    );
    assert!(
        marks[2].starts_with(&format!("<b>Bo,,{},40,{right},8,faulty,counts-blank", 4 * right)),
        "{}",
        marks[2]
    );
    assert_eq!(
        marks[3..],
        ["'=short,,30,40,6,8,incomplete,,true", "Di,,40,40,8,8,other-convention,,true"]
    );

    assert_eq!(tool.files_in("pages"), ["Di.html", "_Ann.html", "_b_Bo.html", "_short.html"]);
    let pages: String =
        tool.files_in("pages").iter().map(|name| tool.text(&format!("pages/{name}"))).collect();
    let shown: String =
        pages.split("<style>").map(|part| part.split("</style>").last().unwrap()).collect();
    for words in [
        "&lt;b&gt;Bo",
        "counts the blank",
        "gives 2 here, but the board is only 1 move",
        "Skip the blank",
        "asked for in its heuristic",
    ] {
        assert!(shown.contains(words), "{words}");
    }
    for jargon in ["astar", "other-convention", "prune=", "counts-blank", "--", "<b>Bo"] {
        assert!(!shown.contains(jargon), "{jargon}");
    }
    assert!(!tool.text("pages/Di.html").contains("Ann"));
    let class = tool.text("class.html");
    assert!(
        class.contains("<a href=\"#student-4\">Di</a>")
            && class.contains("id=\"student-4\"><h3>Di ")
    );

    tool.run(&format!("{grade} --marks class.json"));
    let all: Value = serde_json::from_str(&tool.text("class.json")).unwrap();
    tool.write("class.csv", format!("student,board,length,expanded\n{}", rows[1]));
    tool.run(&format!("{grade} --marks results.json"));
    let results: Value = serde_json::from_str(&tool.text("results.json")).unwrap();
    assert_eq!(results, all["<b>Bo"]);
    let sum = |name| {
        results["tests"]
            .as_array()
            .unwrap()
            .iter()
            .map(|test| test[name].as_f64().unwrap())
            .sum::<f64>()
    };
    assert_eq!(
        [results["score"].as_f64().unwrap(), sum("score"), sum("max_score")],
        [4.0 * right as f64, 4.0 * right as f64, 40.0]
    );
}
