//! Move lists as we write them.

use benares::{Count, Format, Listing, Report};

use crate::brute_force::puzzle;
use crate::notations::check;

fn listing(options: &str, format: Format, skip: u32, take: Option<u32>) -> String {
    let (puzzle, mut text) = (puzzle(options), Vec::new());
    let (plan, take) = (benares::solve(&puzzle).unwrap(), take.map(Count::from));
    Listing::new(format, puzzle.names())
        .write(&plan, &skip.into(), take.as_ref(), &mut text)
        .unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn whatever_is_written_is_read_back() {
    for options in [
        "0",
        "1",
        "4",
        "9 from=C to=B",
        "4 first=0",
        "4 first=1",
        "4 pegs=X,Y,Z",
        "4 pegs=C,A,B",
        "4 pegs=3,1,2",
        "4 pegs=left,middle,right",
        "4 pegs=from,via,to",
        "4 pegs=source,temp,goal",
        "4 pegs=red,green,dark-red",
        "4 pegs=左,中,右",
        "4 pegs=p1,p10,p11",
        "4 pegs=it's,\"q\",a\\b",
        "4 pegs==1+1,<b>,@x",
        "4 pegs=disk,move,peg",
        "40 pegs=26",
        "CBAAB to=ABCCA",
        "4 rules=cyclic",
    ] {
        for format in Format::ALL {
            let text = listing(options, format, 0, None);
            let report = check(options, &text);
            assert!(
                report.as_ref().is_ok_and(Report::solved),
                "{options} as {format:?}: {report:?}"
            );
        }
    }
}

#[test]
fn blocks_spell_the_same_moves_as_single_lines() {
    for options in ["14", "9 rules=adjacent", "60 pegs=4"] {
        let puzzle = puzzle(options);
        let lines = Listing::new(Format::Text, puzzle.names());
        let expected: String =
            benares::solve(&puzzle).unwrap().moves().map(|made| lines.line(made) + "\n").collect();
        assert!(listing(options, Format::Text, 0, None) == expected, "{options}");
    }
}

#[test]
fn slices_join_to_the_whole_listing() {
    for format in Format::ALL {
        let whole = listing("4", format, 0, None);
        for (first, second) in
            (0..=15).flat_map(|first| (0..=16 - first).map(move |second| (first, second)))
        {
            let parts = [(0, Some(first)), (first, Some(second)), (first + second, None)];
            assert_eq!(parts.map(|(skip, take)| listing("4", format, skip, take)).concat(), whole);
        }
    }
    for (options, moves) in [("0", 0), ("3", 7)] {
        let triples: Vec<[u8; 3]> =
            serde_json::from_str(&listing(options, Format::Triples, 0, None)).unwrap();
        assert_eq!(triples.len(), moves);
    }
}
