//! Closed pipes, full disks, interruptions and terminals.

use std::fs;

use crate::shell;

const WRITERS: [&str; 13] = [
    "solve 20",
    "solve 20 --grouped=20",
    "solve 3 --format svg",
    "count 1..2000",
    "at 100000 5 --json",
    "check 1 /dev/null --json",
    "trace 12",
    "explain 3",
    "explore 8 --dot",
    "tasks --count 1000",
    concat!("grade '", env!("CARGO_MANIFEST_DIR"), "/tests/command/one_reply.csv'"),
    "completions bash",
    "man",
];

fn script(script: &str) -> (i32, String, String) {
    shell(script, tempfile::tempdir().unwrap().path())
}

#[test]
fn a_closed_pipe_is_quiet_and_a_failed_write_is_an_error() {
    for writer in WRITERS {
        // The pipe has lost its reader before the command starts.
        let (status, _, errors) =
            script(&format!("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; hanoi {writer} >&4"));
        assert_eq!(
            (status, errors.as_str()),
            (i32::from(writer.starts_with("check")), ""),
            "{writer}"
        );
        let (status, _, errors) = script(&format!("hanoi {writer} > /dev/full"));
        assert!(status == 2 && errors.lines().count() == 1, "{writer}: {errors}");
    }
}

#[test]
fn a_listing_that_cannot_fit_the_disk_is_refused_before_it_starts() {
    for listing in
        ["solve 64", "solve 64 --grouped=60", "solve 10^6 --grouped=10^6", "trace 64 --all"]
    {
        // The size limit is a net, should the refusal fail.
        let lines = format!(
            "ulimit -f 99; echo old > a; hanoi {listing} -o a; hanoi {listing} > b; echo $?; cat a b; ls -A"
        );
        let (_, out, errors) = script(&lines);
        assert_eq!(
            (out.as_str(), errors.matches("does not fit").count()),
            ("2\nold\na\nb\n", 2),
            "{listing}: {errors}"
        );
    }
}

#[test]
fn so_is_a_table_of_counts() {
    // These numbers take 600 GB, which some disks have free.
    let lines = "ulimit -f 99; test $(df -Pk . | awk 'NR == 2 { print $4 }') -gt 500000000 ||
        hanoi count 1..2000000 -o a 2>&1 | grep 'does not fit.*shorter range'";
    assert_eq!(script(lines).0, 0);
}

#[test]
fn an_old_file_stays_until_the_new_one_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let lines = "echo old > a; chmod 600 a; ln -s a link
        (trap '' XFSZ; ulimit -f 9; hanoi solve 15 -o link); echo $?
        (ulimit -c 0; ulimit -f 9; hanoi solve 15 -o link) 2> /dev/null
        cat a; hanoi solve 1 -o link; cat a; stat -c %a a; readlink link";
    assert_eq!(shell(lines, folder.path()).1, "2\nold\nA -> C\n600\na\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
#[ignore = "needs python3"]
fn a_terminal_gets_both_ends_of_a_long_listing() {
    let on_terminal = |line| {
        script(&format!(
            "python3 -c 'import pty,sys; pty.spawn(sys.argv[1:])' hanoi {line} < /dev/null"
        ))
        .1
    };
    let (abridged, whole) = (on_terminal("solve 9"), on_terminal("solve 9 --all"));
    let (abridged, whole): (Vec<_>, Vec<_>) = (abridged.lines().collect(), whole.lines().collect());
    assert_eq!((&abridged[..10], &abridged[11..], whole.len()), (&whole[..10], &whole[501..], 511));
    assert!(abridged[10].contains("491 moves omitted"));
    assert!(on_terminal("solve 30 --grouped=9").contains("1,003 lines omitted"));
}

#[test]
fn every_command_writes_to_a_file_what_it_would_print() {
    for writer in WRITERS.into_iter().chain(["check 1 /dev/null", "check 1 /dev/null none"]) {
        let lines = format!(
            "hanoi {writer} > a; CLICOLOR_FORCE=1 hanoi {writer} -o b; cmp a b && test -s b"
        );
        let (status, out, _) = script(&lines);
        assert_eq!((status, out.as_str()), (0, ""), "{writer}");
    }
}

#[test]
fn no_command_writes_over_what_it_reads() {
    for line in [
        "check 1 a -o a",
        "check 1 -o a < a",
        "check 1 link -o ./a",
        "grade -o a < a",
        "grade a --plot link",
        "tasks --template a -o a",
    ] {
        let (_, out, errors) = script(&format!(
            "echo '{{start}} {{goal}}' > a; ln -s a link; hanoi {line}; echo $?; cat a"
        ));
        assert_eq!(out, "2\n{start} {goal}\n", "{line}");
        assert!(errors.contains("would be lost"), "{line}: {errors}");
    }
}

#[test]
fn a_forgotten_name_costs_no_input() {
    let row = r#"{"discs": 1, "response": "A -> C"}"#;
    for (command, endings, text) in [
        ("test --run 'sh {file} {n}'", ["py", "py"], "hanoi solve $1"),
        ("test --run 'sh {file} {n}'", ["rb", "js"], "hanoi solve $1"),
        ("check 1", ["txt", "TXT"], "A -> C"),
        ("check 1", ["txt", "txt"], "error: no idea"),
        ("check 1", ["txt", "out"], "solved in 1 move"),
        ("grade", ["jsonl", "jsonl"], row),
        ("grade", ["csv", "csv"], "discs,response\n1,A -> C"),
    ] {
        let [first, second] = endings;
        let files = format!("mkdir in; echo '{text}' | tee in/1.{first} > in/2.{second}");
        let (_, out, errors) =
            script(&format!("{files}; hanoi {command} --csv -o in/*; echo $?; cat in/1.*"));
        assert_eq!(out, format!("2\n{text}\n"), "{command}");
        assert!(errors.contains("would be lost"), "{command}: {errors}");
        // An earlier result is replaced, even under a name like those of the inputs.
        for form in ["", "--csv", "--json"].into_iter().filter(|_| first != "py") {
            let again = format!("hanoi {command} {form} -o old.{second} in/2.*");
            let (_, out, errors) =
                script(&format!("{files}; {again}; {again}; test $? != 2 && echo ok"));
            assert_eq!(out, "ok\n", "{again}: {errors}");
        }
    }
    let insists =
        "echo 'A -> C' | tee a.txt > b.txt; hanoi check 1 --output=a.txt b.txt; cat a.txt";
    assert!(script(insists).1.starts_with("optimal"));
}

#[test]
fn a_result_with_no_verdict_replaces_no_old_one() {
    for line in ["check 1 lost --json", "test lost --run cat --csv"] {
        let (_, out, errors) =
            script(&format!("echo good > old; hanoi {line} -o old; echo $?; cat old"));
        assert!(out == "2\ngood\n" && errors.contains("left as it was"), "{line}: {errors}");
    }
}

#[test]
fn a_file_named_svg_gets_a_picture() {
    for command in ["solve 2", "at 2 1", "explore 2"] {
        let lines = format!(
            "hanoi {command} -o a.SVG; hanoi {command} --svg | cmp - a.SVG && head -c 4 a.SVG"
        );
        assert_eq!(script(&lines).1, "<svg", "{command}");
    }
    assert_eq!(script("hanoi solve 1 --format arrow -o a.svg; cat a.svg").1, "A -> C\n");
}

/// A file gets ordinary writes, and a pipe gets pages on loan.
#[test]
fn a_pipe_gets_the_same_bytes_as_a_file() {
    for listing in [
        "19 --format triples",
        "19 --format judge --skip 12345 --take 300001",
        "12 --rules adjacent --format csv",
        "17 --pegs 4 --rules cyclic",
        // These have more different blocks than are kept.
        "3000 --pegs 9 --format jsonl --take 400000",
        "100 --pegs 4 --format jsonl",
    ] {
        let lines = format!("hanoi solve {listing} -o a && hanoi solve {listing} | cmp - a");
        assert_eq!(script(&lines).0, 0, "{listing}");
    }
}

#[test]
#[ignore = "needs python3"]
fn lent_pages_stay_right_however_late_they_are_read() {
    let readers = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/command/pipe_readers.py");
    for (way, listing) in
        [("slow", "19 --format text"), ("splicing", "18 --format text"), ("late", "16")]
    {
        let lines = format!(
            "hanoi solve {listing} -o a && python3 '{readers}' {way} b hanoi solve {listing} && cmp a b"
        );
        let (status, out, errors) = script(&lines);
        assert_eq!(status, 0, "{way}: {out}{errors}");
    }
}

#[test]
fn the_reading_end_of_a_pipe_is_no_place_to_write() {
    let (status, _, errors) = script("echo text | hanoi solve 15 >&0");
    assert!(status == 2 && errors.contains("cannot write"), "{errors}");
}

#[test]
fn a_link_to_nothing_yet_gets_an_ordinary_file_at_its_end() {
    let lines = "umask 027; mkdir in; ln -s new in/last; ln -s in/last link; ln -s loop loop
        hanoi solve 1 -o link; cat in/new; stat -c %a in/new; readlink link
        hanoi solve 1 -o loop; echo $?; readlink loop";
    assert_eq!(script(lines).1, "A -> C\n640\nin/last\n2\nloop\n");
}

#[test]
fn a_file_that_the_shell_holds_open_is_added_to() {
    for output in
        ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/5 5>>", "/proc/self/fd/5 5>>", "log >>"]
    {
        let lines = format!("echo old > log; hanoi solve 1 -o {output} log; cat log");
        assert_eq!(script(&lines).1, "old\nA -> C\n", "{output}");
    }
    let between = "(echo a; hanoi count 2 -o /dev/stdout; echo b) > log; cat log";
    assert_eq!(script(between).1, "a\n3\nb\n");
}

#[test]
fn a_name_that_promises_another_kind_of_file_is_refused() {
    for (line, advice) in [
        ("at 3 4 -o a.png", ".svg"),
        ("solve 3 --svg -o a.GIF", ".svg"),
        ("check 1 /dev/null --csv -o a.xlsx", ".csv"),
        ("check 1 /dev/null -o a.py", ".csv"),
    ] {
        let (_, out, errors) = script(&format!("hanoi {line}; echo $?; ls"));
        assert!(out == "2\n" && errors.contains(advice), "{line}: {errors}");
    }
}

#[test]
fn a_csv_file_gets_a_byte_order_mark_once_it_needs_one() {
    for (listing, mark) in [("3 --pegs é,b,c", r"\357\273\277"), ("3", "")] {
        let solve = format!("hanoi solve {listing} --format csv");
        let lines = format!("{solve} -o a.CSV; (printf '{mark}'; {solve}) | cmp - a.CSV");
        assert_eq!(script(&lines).0, 0, "{listing}");
    }
    // Here the accent comes only after several writes.
    let lines = r"hanoi solve 1 > é; cp é a; files=$(yes a | head -n 15000; echo é)
        hanoi check 1 --csv $files -o b.csv; wc -c < b.csv
        (printf '\357\273\277'; hanoi check 1 --csv $files) | cmp - b.csv";
    let (status, bytes, _) = script(lines);
    assert!(status == 0 && bytes.trim().parse::<u32>().unwrap() > 600_000, "{bytes}");
}

#[test]
fn the_examples_for_completions_and_the_man_page_work_in_a_new_home() {
    let lines = "export HOME=$PWD
        (hanoi completions --help; hanoi man --help) | grep '^  hanoi .* -o ' | sh -e
        find . -type f -size +0 | wc -l";
    assert_eq!(script(lines).1, "3\n");
}
