use std::fs;
use std::io::Write;

use flate2::write::GzEncoder;
use serde_json::json;

use crate::{finish, hanoi, objects, parse, run};

const ROWS: &str = r#"{"id":"a","discs":"1","first_peg":0,"response":"[[1, 0, 2]]","solved":"maybe","input_solved":1,"big":123456789012345678901234567890}

{"id":"b","discs":1,"response":"[[1, 0, 2]]"}
{"id":"c","discs":1,"respon
{"id":"d","start":[[1],[],[]],"goal":"B","response":[{"role":"assistant","content":[{"text":"A -> B"}]},{"role":"user","content":"B -> C"}]}
{"id":"e","discs":1,"response":"A -> C \ud83d"}
{"id":"f","discs":1,"response":null}
"#;

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_bad_row_loses_no_other() {
    let (status, out, errors) = run("grade --json", ROWS);
    let rows = parse(&out);
    let found: Vec<String> = rows
        .iter()
        .map(|row| format!("{} {}", row["id"], row["verdict"]).replace('"', ""))
        .collect();
    assert_eq!(found, ["a optimal", "b error", "c error", "d optimal", "e optimal", "f no_moves"]);
    assert!(status == 2 && errors.contains("line 3") && errors.contains("line 4"), "{errors}");
    assert_eq!(
        (&rows[0]["input_input_solved"], &rows[0]["input_solved"], rows[0].get("response")),
        (&json!("maybe"), &json!(1), None)
    );
    assert!(out.contains(":123456789012345678901234567890,"));
    assert_eq!(run("grade --json", gzip(&ROWS.replace('\n', "\r\n"))).1, out);
}

#[test]
fn no_field_of_ours_hides_one_of_the_input() {
    let ours = [r#"{"discs":1,"response":""}"#, r#"{"discs":1}"#]
        .map(|row| parse(&run("grade --json", row).1).remove(0));
    for name in
        ours.iter().flat_map(|row| row.as_object().unwrap().keys()).filter(|name| *name != "discs")
    {
        let out =
            run("grade --json", json!({"discs": 1, "response": "", name: "mine"}).to_string()).1;
        assert_eq!(parse(&out)[0][format!("input_{name}")], "mine");
    }
}

#[test]
fn a_gzip_that_breaks_off_keeps_its_rows_and_fails() {
    let rows: String = (0..5000)
        .map(|id| json!({"id": id, "discs": 1, "response": "A -> C"}).to_string() + "\n")
        .collect();
    let zipped = gzip(&rows);
    let (status, out, _) = run("grade --json", &zipped[..zipped.len() - 20]);
    let rows = parse(&out);
    assert!(status == 2 && rows.len() > 4096 && rows.last().unwrap()["verdict"] == "error");
    assert!(rows[..rows.len() - 1].iter().enumerate().all(|(id, row)| row["id"] == id));
}

#[test]
fn csv_is_read_with_any_columns_and_written_as_text() {
    let table =
        "\u{feff}My run\r\n\r\nModel;N;Output\r\n=1+1;2;\"1 -> 2\n1 -> 3\n2 -> 3\"\r\n;;\r\n";
    let (status, out, errors) =
        run("grade --csv --column response=output --column discs=n --first-peg 1", table);
    assert_eq!((status, errors.as_str()), (0, ""));
    assert!(
        out.starts_with("Model,N,verdict,") && out.contains("\n'=1+1,2,optimal,true,3,"),
        "{out}"
    );
    assert!(run("grade", table).2.contains("--column response=NAME"));
    assert!(run("grade --column to=target", "discs,response\n1,").2.contains("no column 'target'"));
    assert!(run("grade", "discs,response\n1,A,C").2.contains("in quotes"));
}

#[test]
fn the_summary_groups_rows_and_the_plot_keeps_text_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let row = |model, discs, response| {
        json!({"model": model, "discs": discs, "response": response}).to_string() + "\n"
    };
    let rows = [
        row("<b>\u{1b}", 10, "A -> B\n..."),
        row("<b>\u{1b}", 1, "A -> C"),
        row("m", 2, "B -> C"),
        row("<b>\u{1b}", 2, ""),
    ];
    fs::write(folder.path().join("rows"), rows.concat()).unwrap();
    let grade = |options| finish(hanoi(&format!("grade rows {options}")).current_dir(&folder));
    assert_eq!(
        grade("--by model,discs --plot plot.svg").1,
        "\
model      discs  answers  solved   share  95% interval  optimal  illegal  elided  absent
<b>\\u{1b}  1            1       1  100.0%   20.7-100.0%        1        0       0       0
<b>\\u{1b}  2            1       0    0.0%     0.0-79.3%        0        0       0       1
<b>\\u{1b}  10           1       0    0.0%     0.0-79.3%        0        0       1       0
m          2            1       0    0.0%     0.0-79.3%        0        1       0       0
all                     4       1   25.0%     4.6-69.9%        1        1       1       1
"
    );
    let plot = fs::read_to_string(folder.path().join("plot.svg")).unwrap();
    assert!(plot.contains(">&lt;b&gt;\\u{1b}</text>") && plot.matches("<polyline").count() == 2);
    assert!(grade("--by modle").2.contains("no row has a field 'modle'"));
    assert_eq!(grade("--json -o ./rows").0, 2);
    assert_eq!(fs::read_to_string(folder.path().join("rows")).unwrap(), rows.concat());
}

#[test]
fn tasks_are_graded_as_they_are_written() {
    for board in ["", " --first-peg 1 --pegs 4", " --pegs C,A,B --rules CA,AB,BC"] {
        for mut task in objects(&format!("tasks --discs 2..5 --count 4{board}")) {
            let [start, goal] =
                ["start", "goal"].map(|field| task[field].as_str().unwrap().to_owned());
            task["response"] =
                crate::output(&format!("solve {start} --to {goal} --format text{board}")).into();
            let graded = &parse(&run("grade --json", task.to_string()).1)[0];
            assert_eq!(
                (&graded["verdict"], &graded["minimum"]),
                (&json!("optimal"), &task["minimum"]),
                "{task}"
            );
        }
    }
    assert_eq!(run("tasks --discs 1 --count 7", "").0, 2);
}

#[test]
fn the_blanks_that_python_writes_are_null() {
    let rows = r#"{"id":"\\\"NaN\\","discs":1,"pegs":NaN,"loss":[-Infinity,Infinity],"response":"A -> C"}
{"discs":1,"response":NaN}"#;
    let (status, out, errors) = run("grade --json", rows);
    let rows = parse(&out);
    assert_eq!(
        (status, &rows[0]["id"], &rows[0]["loss"]),
        (0, &json!("\\\"NaN\\"), &json!([null, null])),
        "{errors}"
    );
    assert_eq!([&rows[0]["verdict"], &rows[1]["verdict"]], ["optimal", "no_moves"]);
}

#[test]
fn a_missing_file_is_named_before_any_row_is_graded() {
    let (status, out, errors) = {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("rows"), ROWS).unwrap();
        finish(hanoi("grade --json rows lost.jsonl").current_dir(&folder))
    };
    assert!(status == 2 && out.is_empty() && errors.contains("lost.jsonl"), "{errors}");
}

#[test]
fn rows_are_read_however_they_were_saved() {
    let chat =
        json!([{"role": "user", "content": "B -> C"}, {"role": "assistant", "content": "A -> C"}]);
    let row = json!({"discs": 1, "response": chat});
    for (options, file) in [
        ("", json!({"discs": 1, "response": chat.to_string()}).to_string()),
        ("", format!("discs,response\n1,\"{}\"", chat.to_string().replace('"', "\"\""))),
        ("", "\tdiscs\tresponse\n7\t1\tA -> C".into()),
        ("", format!("[{row}]")),
        ("", r#"[{"x":NaN,"y":"}\"{\\","discs":1,"response":"A -> C"}]"#.into()),
        ("", format!("{:#}\n", json!([row]))),
        (
            " --column discs=meta.n --column response=out.1",
            json!({"meta": {"n": 1}, "out": ["", "A -> C"]}).to_string(),
        ),
    ] {
        let (status, out, errors) = run(&format!("grade --json{options}"), &file);
        let verdicts = Vec::from_iter(parse(&out).iter().map(|row| row["verdict"].clone()));
        assert_eq!((status, verdicts), (0, vec![json!("optimal")]), "{file}: {errors}");
    }
    for (file, cause) in [
        ("discs,response\n1,\"[{'role': 'user', 'content': 'A -> C'}]\"".into(), "printout"),
        (json!({"discs": {"0": 1}, "response": {"0": "A -> C"}}).to_string(), "a row of its own"),
        (
            format!("[\n{row},\n{row}"),
            "line 3: the rest of the file cannot be read: the array is never closed",
        ),
        (format!("[{row}]\n[{row}]"), "more follows"),
        (format!("[{row}, 7]"), "has to be an object"),
    ] {
        let (status, _, errors) = run("grade", &file);
        assert!(status == 2 && errors.contains(cause), "{file}: {errors}");
    }
}

#[test]
fn the_plot_runs_along_the_minimum_if_rows_are_grouped_by_it() {
    let folder = tempfile::tempdir().unwrap();
    let rows = ["CCA", "CBC", "CAA", "AAA"]
        .map(|start| json!({"start": start, "response": ""}).to_string() + "\n");
    fs::write(folder.path().join("rows"), rows.concat()).unwrap();
    let grade = |options| finish(hanoi(&format!("grade rows {options}")).current_dir(&folder)).0;
    assert_eq!(
        [grade("--by minimum --plot a.svg"), grade("--plot a.png"), grade("--discs 1..3")],
        [0, 2, 2]
    );
    let plot = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert_eq!((plot.matches("<polyline").count(), plot.matches("opacity").count()), (1, 3));
    assert!(
        [">fewest moves<", ">1<", ">≤3<", ">≤7<"].iter().all(|label| plot.contains(label)),
        "{plot}"
    );
}
