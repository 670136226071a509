//! The shortcuts against the plain path, which only this module can ask for.

use std::io::Read;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::replay::Replay;
use super::{Checker, ReadError, Stream};
use crate::diagnose::MAX_DIAGNOSED;
use crate::{Attempt, Format, Listing, Move, Peg, Setup};

/// Hands over a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = self.1.min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

/// How much text an error quotes from a long line may differ.
fn line_of(error: ReadError) -> Option<u64> {
    error.place().map(|place| place.line)
}

const SEPARATORS: [&str; 6] = ["\n", "\n", "\r\n", ",\n", ", ", " ; "];
const INTRUSIONS: [&str; 9] = ["", "", "", "Well done", "7", "...", "A ->", "A -> Z", "[1, 0]"];
const PUZZLES: [(&str, &str, &str); 4] = [
    ("11", "3", "classic"),
    ("BCABACBBACA", "3", "classic"),
    ("7", "3", "adjacent"),
    ("36", "4", "classic"),
];

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_report_is_the_same_with_and_without_shortcuts(
        (start, pegs, rules) in prop::sample::select(&PUZZLES[..]),
        format in prop::sample::select(&Format::ALL[..]),
        separator in prop::sample::select(&SEPARATORS[..]),
        (intrusion, intrusion_at) in (prop::sample::select(&INTRUSIONS[..]), 0..3000usize),
        kept in 0..3000usize,
        walk in prop::collection::vec(0..12usize, 0..1500),
        slip in prop::option::of((0..3000usize, 0..3u8, 0..3u8)),
        read_size in 500..20_000usize,
    ) {
        let setup = Setup { pegs: Some(pegs.into()), rules: Some(rules.into()), ..Setup::new(start) };
        let checker = Checker::new(setup.puzzle().unwrap());
        let (puzzle, plan) = (checker.puzzle(), checker.plan.as_ref().unwrap());
        let mut moves: Vec<Move> = plan.moves().take(kept).collect();
        let mut position = plan.position_after(&moves.len().into()).unwrap();
        for choice in walk {
            let options: Vec<Move> = position.legal_moves(puzzle.rules()).collect();
            moves.push(position.apply(puzzle.rules(), options[choice % options.len()]).unwrap());
        }
        if let Some((at, from, to)) = slip && at < moves.len() {
            moves[at] = Move { from: Peg(from), to: Peg(to), ..moves[at] };
        }
        let listing = Listing::new(format, puzzle.names());
        let mut lines: Vec<String> = moves.iter().map(|&made| listing.line(made)).collect();
        if !intrusion.is_empty() {
            lines.insert(intrusion_at.min(lines.len()), intrusion.into());
        }
        let text = lines.join(separator);

        let plain = Stream::new(&checker, false).run(text.as_bytes()).map_err(line_of);
        let fast = Stream::new(&checker, true).run(Trickle(text.as_bytes(), read_size)).map_err(line_of);
        prop_assert_eq!(&fast, &plain);
        if intrusion.is_empty() && moves.len() > 20 {
            prop_assert_eq!(plain.unwrap().moves, moves.len() as u64);
        }
    }
}

/// The grammar waits for a full window, so whatever is taken of a shorter text went by a shortcut.
#[test]
fn the_shortcuts_are_taken() {
    let checker = Checker::new(Setup::new(12).puzzle().unwrap());
    let optimal: Vec<Move> = checker.plan.as_ref().unwrap().moves().take(2040).collect();
    let to_and_fro =
        [(Peg::A, Peg::C), (Peg::C, Peg::A)].map(|(from, to)| Move { disc: 1, from, to });
    for moves in [optimal, to_and_fro.repeat(1020)] {
        for (format, separator) in
            [(Format::Arrow, "\n"), (Format::Text, "\r\n"), (Format::Tuple, ", ")]
        {
            let listing = Listing::new(format, checker.puzzle.names());
            let text: String = moves.iter().map(|&made| listing.line(made) + separator).collect();
            let left =
                text.len() - Stream::new(&checker, true).feed(text.as_bytes(), false).unwrap();
            assert!(left < 32, "{format:?}: {left} bytes are left");
        }
    }
}

/// Lines that change how the next one is read, and lines that are more or less than one move.
const DISTURBANCES: [&str; 17] = [
    "Carry it from A to C",
    "Move 2 disks from A to B",
    "7",
    "...",
    "B",
    "A: 3 2 1",
    "A: 3 2 1\nA -> B\nB",
    "Traceback (most recent call last):",
    "101 A -> B",
    "B -> C\nC -> A\nA -> B",
    "A -> C, C -> A",
    "A -> C Total moves: 9\nC -> A\nTotal moves: 8",
    "A -> C\rC -> A",
    "(A,\nC)\n(C,\nA)",
    "A -> C, ...",
    "to,from",
    "disc,to,from",
];

#[test]
fn no_disturbance_tells_the_shortcuts_from_the_plain_path() {
    let checker = Checker::new(Setup::new(3).puzzle().unwrap());
    for pair in [
        "A -> B\nB -> A\n",
        " A -> B\n B -> A\n",
        "(A, B)\n(B, A)\n",
        "1,A,B\n1,B,A\n",
        "2. A -> B\n3. B -> A\n",
    ] {
        for disturbance in DISTURBANCES {
            for after in ["", "B\n", "Total moves: 5\n"] {
                let text = format!("{}{disturbance}\n{pair}{after}", pair.repeat(50)).repeat(3)
                    + &pair.repeat(9);
                assert!(paths_agree(&checker, &text), "{disturbance:?}, {after:?} among {pair:?}");
            }
        }
    }
}

fn paths_agree(checker: &Checker, text: &str) -> bool {
    let run = |shortcuts| Stream::new(checker, shortcuts).run(text.as_bytes()).map_err(line_of);
    run(true) == run(false)
}

/// With so many discs, 101 may be a disc or a step, and the moves after it have to wait.
#[test]
fn no_shortcut_overtakes_moves_that_wait() {
    let checker = Checker::new(Setup::new(200).puzzle().unwrap());
    let pairs = "A -> B\nB -> A\n".repeat(50);
    assert!(paths_agree(&checker, &format!("{pairs}101 A -> C\nC -> B\n{pairs}")));
}

/// Without a comma, what follows a move may still belong to it.
#[test]
fn a_move_that_nothing_closes_is_not_learned() {
    let checker = Checker::new(Setup::new(3).puzzle().unwrap());
    let line = "A -> B B -> A ".repeat(2000);
    let mut stream = Stream::new(&checker, true);
    stream.feed(line.as_bytes(), false).unwrap();
    assert!(stream.spellings.is_none());
}

/// Each such line comes once, so they would only crowd out the spellings that repeat.
#[test]
fn numbered_lines_are_not_learned() {
    let checker = Checker::new(Setup::new(3).puzzle().unwrap());
    for (template, is_learned) in [("#. A -> B", false), ("# A -> B", false), ("2 A -> B", true)] {
        let line = |step: u32| template.replace('#', &step.to_string()) + "\n";
        let mut stream = Stream::new(&checker, true);
        stream.feed(String::from_iter((1..50).map(line)).as_bytes(), true).unwrap();
        assert_eq!(
            stream.feed(line(45).repeat(9).as_bytes(), false).unwrap() > 0,
            is_learned,
            "{template}"
        );
    }
}

#[test]
fn moves_are_kept_for_a_diagnosis_only_up_to_its_limit() {
    let checker = Checker::new(Setup::new(3).puzzle().unwrap());
    let mut replay = Replay::new(&checker);
    let mut to_and_fro = [(Peg::A, Peg::B), (Peg::B, Peg::A)].into_iter().cycle();
    let mut play = |moves| {
        for (from, to) in to_and_fro.by_ref().take(moves) {
            replay.play_quietly(Attempt::new(from, to));
        }
        replay.departed.as_ref().map(Vec::len)
    };
    assert_eq!([play(MAX_DIAGNOSED), play(1)], [Some(MAX_DIAGNOSED), None]);
}
