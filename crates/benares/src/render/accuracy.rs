//! The share of solved answers against the number of discs, as SVG.

use std::collections::BTreeMap;
use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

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

/// Draws one line for each named series, with a point and its 95% interval at each number of discs.
pub fn svg(series: &[(String, BTreeMap<u32, Tally>)]) -> String {
    let sizes = || series.iter().flat_map(|(_, points)| points.keys().copied());
    let axes = Axes { fewest: sizes().min().unwrap_or(0), most: sizes().max().unwrap_or(0) };
    let labels: Vec<String> =
        series.iter().map(|(name, _)| name.chars().take(LONGEST_LABEL).collect()).collect();
    let widest_label = labels.iter().map(|label| label.width()).max().unwrap_or(0);
    let width = RIGHT + 60.0 + 7.6 * widest_label as f64;
    let height = (BOTTOM + 56.0).max(TOP + LEGEND_ROW * (series.len() + 1) as f64);

    let mut parts = vec![
        format!(r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif" font-size="13" fill="#222" role="img">"##),
        r##"<title>Share of answers solved, by number of discs</title><rect width="100%" height="100%" fill="#fff"/>"##.into(),
        format!(r#"<text x="{LEFT}" y="30" font-size="16">Answers solved, with 95% intervals</text>"#),
    ];
    parts.extend(axes.draw());
    for (index, ((_, tallies), label)) in series.iter().zip(&labels).enumerate() {
        // Series stand a little apart, so that equal shares do not hide one another.
        let gap = (axes.unit() / 2.0 / series.len() as f64).min(5.0);
        let shift = (index as f64 - (series.len() - 1) as f64 / 2.0) * gap;
        let point =
            |(&discs, tally): (&u32, &Tally)| Some((axes.x(discs) + shift, tally.share()?.map(y)));
        parts.extend(draw_series(index, label, &Vec::from_iter(tallies.iter().filter_map(point))));
    }
    parts.join("\n") + "\n</svg>\n"
}

fn y(share: f64) -> f64 {
    TOP + (1.0 - share) * HEIGHT
}

/// The range of discs.
struct Axes {
    fewest: u32,
    most: u32,
}

impl Axes {
    /// The width of one disc more.
    fn unit(&self) -> f64 {
        WIDTH / f64::from(self.most - self.fewest + 1)
    }

    fn x(&self, discs: u32) -> f64 {
        LEFT + (f64::from(discs - self.fewest) + 0.5) * self.unit()
    }

    fn draw(&self) -> impl Iterator<Item = String> {
        let centred = |x: f64, y: f64, text: &dyn Display| {
            format!(r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{text}</text>"#)
        };
        let shares = (0..=100).step_by(25).map(|percent| {
            let y = y(f64::from(percent) / 100.0);
            let (text_x, text_y) = (LEFT - 8.0, y + 4.0);
            format!(r##"<path d="M{LEFT} {y}H{RIGHT}" stroke="#ddd"/><text x="{text_x}" y="{text_y}" text-anchor="end">{percent}%</text>"##)
        });
        let sizes = (self.fewest..=self.most).step_by((self.most - self.fewest) as usize / 16 + 1);
        let title = centred(LEFT + WIDTH / 2.0, BOTTOM + 44.0, &"discs");
        let sizes = sizes.map(move |discs| centred(self.x(discs), BOTTOM + 24.0, &discs));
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
