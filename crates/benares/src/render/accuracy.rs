//! The share of solved answers against the size of the puzzle, as SVG.

use std::collections::BTreeMap;

use dashu_int::ops::BitTest;
use unicode_width::UnicodeWidthStr;

use crate::Report;
use crate::escape::for_markup;
use crate::grade::Tally;

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
/// Each series has a marker of its own too, as a path around the origin.
const MARKERS: [&str; 5] = [
    "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    "M-4-4h8v8h-8z",
    "M0-5.5l5 9.5h-10z",
    "M0-5.5l5.5 5.5l-5.5 5.5l-5.5-5.5z",
    "M0 5.5l5-9.5h-10z",
];

/// Once the colours repeat, the lines differ in their dashes.
const DASHES: [&str; 3] = ["none", "7 4", "2 3"];

const LEFT: f64 = 64.0;
const TOP: f64 = 56.0;
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 320.0;
const RIGHT: f64 = LEFT + WIDTH;
const BOTTOM: f64 = TOP + HEIGHT;
const LEGEND_ROW: f64 = 22.0;
const LONGEST_LABEL: usize = 60;

/// What runs along the bottom of a plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// The number of discs.
    Discs,
    /// The fewest moves, in classes that double: 1, 2 to 3, 4 to 7, and so on.
    Minimum,
}

impl Size {
    /// Where a report stands along the bottom, if that is known.
    pub fn of(self, report: &Report) -> Option<u32> {
        match self {
            Size::Discs => Some(report.position.discs()),
            Size::Minimum => report.minimum.as_ref().map(|minimum| minimum.bit_len() as u32),
        }
    }

    fn label(self, size: u32) -> String {
        match (self, size) {
            (Size::Discs, _) | (_, ..2) => size.to_string(),
            (_, ..14) => format!("≤{}", (1 << size) - 1),
            _ => format!("&lt;2^{size}"),
        }
    }

    fn title(self) -> &'static str {
        match self {
            Size::Discs => "discs",
            Size::Minimum => "fewest moves",
        }
    }
}

/// Draws one line for each named series, with a point and its 95% interval at each size.
pub fn svg(series: &[(String, BTreeMap<u32, Tally>)], size: Size) -> String {
    let sizes = || series.iter().flat_map(|(_, points)| points.keys().copied());
    let axes = Axes { size, fewest: sizes().min().unwrap_or(0), most: sizes().max().unwrap_or(0) };
    let labels: Vec<String> =
        series.iter().map(|(name, _)| name.chars().take(LONGEST_LABEL).collect()).collect();
    let widest_label = labels.iter().map(|label| label.width()).max().unwrap_or(0);
    let width = RIGHT + 60.0 + 7.6 * widest_label as f64;
    let height = (BOTTOM + 56.0).max(TOP + LEGEND_ROW * (series.len() + 1) as f64);

    let mut parts = vec![
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif" font-size="13" fill="#222" role="img">"##
        ),
        format!(
            r##"<title>Share of answers solved, by {}</title><rect width="100%" height="100%" fill="#fff"/>"##,
            size.title()
        ),
        format!(
            r#"<text x="{LEFT}" y="30" font-size="16">Answers solved, with 95% intervals</text>"#
        ),
    ];
    parts.extend(axes.draw());
    for (index, ((_, tallies), label)) in series.iter().zip(&labels).enumerate() {
        // Series stand a little apart, so that equal shares do not hide one another.
        let gap = (axes.unit() / 2.0 / series.len() as f64).min(5.0);
        let shift = (index as f64 - (series.len() - 1) as f64 / 2.0) * gap;
        let point =
            |(&size, tally): (&u32, &Tally)| Some((axes.x(size) + shift, tally.share()?.map(y)));
        parts.extend(draw_series(index, label, &Vec::from_iter(tallies.iter().filter_map(point))));
    }
    parts.join("\n") + "\n</svg>\n"
}

fn y(share: f64) -> f64 {
    TOP + (1.0 - share) * HEIGHT
}

/// The range of sizes.
struct Axes {
    size: Size,
    fewest: u32,
    most: u32,
}

impl Axes {
    /// The width of one size.
    fn unit(&self) -> f64 {
        WIDTH / f64::from(self.most - self.fewest + 1)
    }

    fn x(&self, size: u32) -> f64 {
        LEFT + (f64::from(size - self.fewest) + 0.5) * self.unit()
    }

    fn draw(&self) -> impl Iterator<Item = String> {
        let centred = |x: f64, y: f64, text: &str| {
            format!(r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{text}</text>"#)
        };
        let shares = (0..=100).step_by(25).map(|percent| {
            let y = y(f64::from(percent) / 100.0);
            let (text_x, text_y) = (LEFT - 8.0, y + 4.0);
            format!(r##"<path d="M{LEFT} {y}H{RIGHT}" stroke="#ddd"/><text x="{text_x}" y="{text_y}" text-anchor="end">{percent}%</text>"##)
        });
        let ticks = if self.size == Size::Discs { 16 } else { 10 };
        let sizes =
            (self.fewest..=self.most).step_by((self.most - self.fewest) as usize / ticks + 1);
        let title = centred(LEFT + WIDTH / 2.0, BOTTOM + 44.0, self.size.title());
        let sizes =
            sizes.map(move |size| centred(self.x(size), BOTTOM + 24.0, &self.size.label(size)));
        [title].into_iter().chain(shares).chain(sizes)
    }
}

/// A line, its points and its row of the legend. A point is x, with the y of low, share and high.
fn draw_series(index: usize, label: &str, points: &[(f64, [f64; 3])]) -> Vec<String> {
    let (colour, marker) = (COLOURS[index % COLOURS.len()], MARKERS[index % MARKERS.len()]);
    let dashes = DASHES[index / COLOURS.len() % DASHES.len()];
    let mark = |x: f64, y: f64| {
        format!(r#"<path transform="translate({x:.1} {y:.1})" d="{marker}" fill="{colour}"/>"#)
    };
    let line =
        Vec::from_iter(points.iter().map(|(x, [_, y, _])| format!("{x:.1},{y:.1}"))).join(" ");
    let mut parts = vec![format!(
        r#"<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"/>"#
    )];
    parts.extend(points.iter().map(|&(x, [low, y, high])| {
        format!(r#"<path d="M{x:.1} {low:.1}V{high:.1}" stroke="{colour}" opacity=".35"/>"#)
            + &mark(x, y)
    }));
    let row = TOP + LEGEND_ROW * index as f64;
    let (text_x, text_y, label) = (RIGHT + 42.0, row + 4.0, for_markup(label));
    parts.push(
        mark(RIGHT + 28.0, row) + &format!(r#"<text x="{text_x}" y="{text_y}">{label}</text>"#),
    );
    parts
}
