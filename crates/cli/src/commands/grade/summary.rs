//! The table and the plot that sum up a file.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};

use benares::escape::for_terminal;
use benares::grade::Tally;
use benares::render::accuracy::{self, Size};
use unicode_width::UnicodeWidthStr;

/// What one row adds to the summary.
pub struct Entry {
    /// Its value in each field that is grouped by.
    pub group: Vec<Option<String>>,
    /// Where it stands along the plot.
    pub size: Option<u32>,
    pub tally: Tally,
}

type Sizes = BTreeMap<Option<u32>, Tally>;

/// What the plot runs along, and its field.
pub fn axis(fields: &[String]) -> (Size, &'static str) {
    if fields.iter().any(|field| field == "minimum") {
        (Size::Minimum, "minimum")
    } else {
        (Size::Discs, "discs")
    }
}

pub struct Summary {
    fields: Vec<String>,
    groups: HashMap<Vec<Option<String>>, Sizes>,
}

impl Summary {
    pub fn new(fields: Vec<String>) -> Summary {
        Summary { fields, groups: HashMap::new() }
    }

    pub fn add(&mut self, Entry { group, size, tally }: Entry) {
        self.groups.entry(group).or_default().entry(size).or_default().merge(&tally);
    }

    /// A field to group by that no row has.
    pub fn missing_field(&self) -> Option<&str> {
        let is_missing = |index: usize| {
            !self.groups.is_empty() && self.groups.keys().all(|group| group[index].is_none())
        };
        self.fields
            .iter()
            .enumerate()
            .find(|&(index, _)| is_missing(index))
            .map(|(_, field)| field.as_str())
    }

    fn sorted(&self) -> Vec<(Vec<&str>, &Sizes)> {
        let mut groups: Vec<(Vec<&str>, _)> = self
            .groups
            .iter()
            .map(|(group, sizes)| {
                (group.iter().map(|value| value.as_deref().unwrap_or("-")).collect(), sizes)
            })
            .collect();
        groups.sort_by(|(left, _), (right, _)| {
            left.iter()
                .zip(right)
                .map(|(left, right)| by_number_or_text(left, right))
                .find(|order| order.is_ne())
                .unwrap_or(Ordering::Equal)
        });
        groups
    }

    /// One line a group and one for all. Kinds of failure that never occur get no column.
    pub fn table(&self) -> String {
        let sum = |tallies: &mut dyn Iterator<Item = &Tally>| {
            let mut sum = Tally::default();
            tallies.for_each(|tally| sum.merge(tally));
            sum
        };
        let total = sum(&mut self.groups.values().flat_map(BTreeMap::values));
        let kinds: Vec<usize> =
            (0..Tally::OUTCOMES.len()).filter(|&kind| total.counts()[kind] > 0).collect();
        let line = |labels: &[&str], tally: &Tally| -> Vec<String> {
            let [low, share, high] = tally.share().unwrap_or_default().map(|share| 100.0 * share);
            let labels =
                (0..self.fields.len()).map(|index| for_terminal(labels.get(index).unwrap_or(&"")));
            let figures = [
                tally.answers().to_string(),
                tally.solved().to_string(),
                format!("{share:.1}%"),
                format!("{low:.1}-{high:.1}%"),
            ];
            labels
                .chain(figures)
                .chain(kinds.iter().map(|&kind| tally.counts()[kind].to_string()))
                .collect()
        };
        let headings = self.fields.iter().map(String::as_str).chain([
            "answers",
            "solved",
            "share",
            "95% interval",
        ]);
        let mut lines = vec![
            headings
                .chain(kinds.iter().map(|&kind| Tally::OUTCOMES[kind]))
                .map(for_terminal)
                .collect(),
        ];
        if !self.fields.is_empty() {
            lines.extend(
                self.sorted().iter().map(|(labels, sizes)| line(labels, &sum(&mut sizes.values()))),
            );
        }
        lines.extend((total.answers() > 0).then(|| line(&["all"], &total)));
        align(&lines, self.fields.len())
    }

    /// One series for each group, apart from the field that the plot runs along.
    pub fn plot(&self) -> String {
        let (size, along) = axis(&self.fields);
        let label = |(field, label): (&String, &str)| match label.parse::<f64>() {
            Ok(_) => format!("{field} {label}"),
            Err(_) => label.into(),
        };
        let mut series: Vec<(String, BTreeMap<u32, Tally>)> = Vec::new();
        let mut known = HashMap::new();
        for (labels, sizes) in self.sorted() {
            let named = self.fields.iter().zip(labels).filter(|(field, _)| *field != along);
            let labels: Vec<String> = named.map(label).collect();
            let name = if labels.is_empty() { "all".into() } else { labels.join(", ") };
            let index = *known.entry(name.clone()).or_insert_with(|| {
                series.push((name, BTreeMap::new()));
                series.len() - 1
            });
            for (size, tally) in sizes.iter().filter_map(|(size, tally)| size.zip(Some(tally))) {
                series[index].1.entry(size).or_default().merge(tally);
            }
        }
        accuracy::svg(&series, size)
    }
}

/// Numbers by size, and before any text.
fn by_number_or_text(left: &str, right: &str) -> Ordering {
    let number = |text: &str| text.parse().unwrap_or(f64::INFINITY);
    number(left).total_cmp(&number(right)).then(left.cmp(right))
}

/// The first `labels` columns are set to the left, and the rest to the right.
fn align(lines: &[Vec<String>], labels: usize) -> String {
    let width = |column: usize| lines.iter().map(|line| line[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..lines[0].len()).map(width).collect();
    let cell = |(column, text): (usize, &String)| {
        let padding = " ".repeat(widths[column] - text.width());
        if column < labels { format!("{text}{padding}") } else { format!("{padding}{text}") }
    };
    lines
        .iter()
        .map(|line| line.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ") + "\n")
        .collect()
}
