//! Lays out the outcome of a test for a person.

use std::ops::RangeInclusive;

use anyhow::Result;
use benares::MistakeKind;
use benares::count::counted;
use benares::escape::for_terminal;
use benares::program::{Failure, Fix};
use benares::render::pegs;
use unicode_width::UnicodeWidthStr;

use super::Tested;
use crate::running::Protection;
use crate::terminal::{self, BAD, GOOD, MIXED, QUIET};

/// How many lines are shown on each side of the marked one, and of a program's output.
const LINES_AROUND: usize = 2;
const LINES_OF_OUTPUT: usize = 8;
const LONGEST_LINE: usize = 160;

/// The line for one of several files, and under it any fix.
pub(super) fn one_line(file: &str, tested: &Result<Tested>) -> String {
    let outcome = match tested {
        Ok(tested) => &tested.outcome,
        Err(error) => {
            return format!("{BAD}error:{BAD:#} {}\n", for_terminal(&format!("{error:#}")));
        }
    };
    let mut line = match (outcome.passed(), &outcome.called) {
        (true, Some(called)) => format!("{GOOD}passes{GOOD:#}, as {}", for_terminal(called)),
        (true, None) => format!("{GOOD}passes{GOOD:#}"),
        (false, _) => format!("{BAD}{}{BAD:#}", for_terminal(&outcome.headline())),
    };
    if let Some(finding) = &outcome.diagnosis {
        let place = finding.line.map_or("mistake".into(), |line| format!("line {line}"));
        line += &format!(" [{place}: {}]", finding.kind.to_string().replace('_', " "));
    }
    line + "\n" + &outcome.fix.as_ref().map(|fix| diff(file, fix)).unwrap_or_default()
}

/// What is said after the last file.
pub(super) fn closing(passed: usize, all: usize, protection: Protection) -> String {
    let tally = (all > 1).then(|| {
        format!(
            "\n{passed} of {all} pass. {QUIET}Test one file alone to see it in full.{QUIET:#}\n"
        )
    });
    let style = if protection.is_kernel() { QUIET } else { MIXED };
    format!("{}{style}{}{style:#}\n", tally.unwrap_or_default(), protection.words())
}

pub(super) fn in_full(
    file: &str,
    tested: &Tested,
    sizes: &RangeInclusive<u32>,
    fixing: bool,
) -> String {
    let Tested { source, outcome } = tested;
    let width = terminal::width().min(100);
    let wrapped = |text: &str| terminal::wrap(&for_terminal(text), width);
    let called = outcome.called.as_ref().map(|called| {
        format!("{QUIET}It does not read n, so this was run: {}{QUIET:#}\n", for_terminal(called))
    });
    let Some(failure) = &outcome.failure else {
        let first =
            if sizes.start() < sizes.end() { format!("{} to ", sizes.start()) } else { "".into() };
        let last = counted(sizes.end(), "disc");
        return format!("{GOOD}passes with {first}{last}{GOOD:#}\n{}", called.unwrap_or_default());
    };
    let mut paragraphs = vec![format!("{BAD}{}{BAD:#}\n", for_terminal(&outcome.headline()))];
    paragraphs.extend(
        failure
            .wanted_field
            .map(|field| format!("The option for that is --{}.\n", field.replace('_', "-"))),
    );
    paragraphs.extend(called);
    if let Some(finding) = &outcome.diagnosis {
        paragraphs.extend(finding.line.map(|line| quote(file, source, line as usize)));
        paragraphs.push(wrapped(&finding.message));
    }
    paragraphs.extend(evidence(failure, width));
    let is_outside =
        outcome.diagnosis.as_ref().is_some_and(|it| it.kind == MistakeKind::ReachesOutside);
    match &outcome.fix {
        None if is_outside => paragraphs.push("If you trust the program, --trust runs it without these limits.\n".into()),
        Some(fix) => paragraphs.push(format!(
            "{GOOD}With this change it passes at every size:{GOOD:#}\n\n{}",
            diff(file, fix)
        )),
        None if fixing && source.is_empty() => paragraphs.push("A fix needs a Python program, tested without --run.\n".into()),
        None if fixing => paragraphs.push("No small change was found that makes it pass.\n".into()),
        None if source.is_empty() => {}
        None => paragraphs.push(format!(
            "{QUIET}'hanoi trace {} --program {}' follows this run, and --fix looks for a fix.{QUIET:#}\n", failure.discs, for_terminal(file)
        )),
    }
    paragraphs.join("\n")
}

/// The source around a line, with that line marked.
fn quote(file: &str, source: &str, marked: usize) -> String {
    let digits = (marked + LINES_AROUND).to_string().len();
    let margin = " ".repeat(digits);
    let mut text = format!("{margin}{MIXED}-->{MIXED:#} {}:{marked}\n", for_terminal(file));
    for (number, line) in (1usize..).zip(source.lines()) {
        let line = short(line);
        if number.abs_diff(marked) <= LINES_AROUND {
            text += format!("{number:>digits$} | {line}").trim_end();
            text.push('\n');
        }
        if number == marked {
            let indent = &line[..line.len() - line.trim_start().len()];
            text +=
                &format!("{margin} | {indent}{BAD}{}{BAD:#}\n", "^".repeat(line.trim().width()));
        }
    }
    text
}

fn short(line: &str) -> String {
    let kept: String = line.chars().take(LONGEST_LINE).collect();
    terminal::code(&kept) + if kept.len() < line.len() { "..." } else { "" }
}

/// What the run printed up to its illegal move, and the pegs by then.
fn evidence(Failure { output, report, .. }: &Failure, width: usize) -> Vec<String> {
    let foul = report.as_ref().ok().and_then(|report| report.first_illegal.as_ref());
    let count = output.lines().count();
    let end = foul.map_or(LINES_OF_OUTPUT, |foul| foul.place.line as usize).min(count);
    let start = end.saturating_sub(LINES_OF_OUTPUT);
    let mut shown: Vec<String> = output.lines().take(end).skip(start).map(short).collect();
    if let Some(last) = shown.last_mut().filter(|_| foul.is_some()) {
        *last += &format!("   {BAD}<- illegal{BAD:#}");
    }
    shown.splice(..0, (start > 0).then(|| "...".into()));
    shown.extend((end < count).then(|| "...".into()));
    let mut paragraphs = Vec::new();
    if count > 0 {
        paragraphs.push(format!("Its output:\n\n  {}\n", shown.join("\n  ")));
    }
    if let Some(report) = report.as_ref().ok().filter(|it| it.moves > 0 && it.position.discs() > 0)
    {
        let when = if foul.is_some() { "before that move" } else { "at the end" };
        let picture = pegs::draw(&report.position, &report.names, width);
        paragraphs.push(format!("The pegs {when}:\n\n{picture}"));
    }
    paragraphs
}

fn diff(file: &str, fix: &Fix) -> String {
    let name = for_terminal(file);
    let mut text = format!("--- {name}\n+++ {name}\n");
    for line in fix.diff.lines() {
        let style = match line.chars().next() {
            Some('+') => GOOD,
            Some('-') => BAD,
            _ => anstyle::Style::new(),
        };
        // Tabs stay, so that `patch` can apply it.
        let parts: Vec<String> = line.split('\t').map(for_terminal).collect();
        text += &format!("{style}{}{style:#}\n", parts.join("\t"));
    }
    text
}
