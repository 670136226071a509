use std::fmt::Write;

use super::{Node, StateGraph};

/// Larger graphs are drawn as dots, which show their words on hover.
const MAX_LABELLED: usize = 81;

impl StateGraph {
    /// The graph as a picture. Nodes shade from yellow at the start to blue at the farthest.
    pub fn to_svg(&self) -> String {
        let StateGraph { width, height, nodes, edges } = self;
        let labelled = nodes.len() <= MAX_LABELLED;
        let (radius, stroke) = if labelled { (32, 3) } else { (27, 7) };
        let (wide, high) = (hundredths(*width), hundredths(*height));
        let pixels = (0.7_f64).min(12.0 / width.max(*height));
        let mut svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {wide} {high}" width="{:.0}" height="{:.0}">
<title>{} positions of the Tower of Hanoi, shaded by distance from the start</title>
<marker id="arrow" viewBox="0 0 20 16" refX="{}" refY="8" markerUnits="userSpaceOnUse" markerWidth="20" markerHeight="16" orient="auto"><path d="M0 0L20 8L0 16z" fill="#475569"/></marker>
<rect width="{wide}" height="{high}" fill="#fff"/>
<g fill="none" stroke="#64748b" stroke-width="{stroke}">
"##,
            wide as f64 * pixels,
            high as f64 * pixels,
            nodes.len(),
            radius + 19,
        );
        for edge in edges {
            let arrow = if edge.one_way { r#" marker-end="url(#arrow)""# } else { "" };
            let _ =
                writeln!(svg, r#"<path d="{}"{arrow}/>"#, path(&nodes[edge.from], &nodes[edge.to]));
        }
        svg += "</g>\n<g font-family=\"monospace\" font-size=\"22\" text-anchor=\"middle\">\n";
        let farthest = nodes.last().map_or(1, |node| node.distance.max(1));
        for Node { position, distance, x, y } in nodes {
            let (x, y, hue) = (hundredths(*x), hundredths(*y), 45 + 185 * distance / farthest);
            let light = if labelled { 78 } else { 45 };
            let ring = if *distance == 0 { r##" stroke="#0f172a" stroke-width="5""## } else { "" };
            let _ = writeln!(
                svg,
                r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="hsl({hue},80%,{light}%)"{ring}><title>{position}: distance {distance}</title></circle>"#
            );
            if labelled {
                let _ = writeln!(svg, r#"<text x="{x}" y="{}">{position}</text>"#, y + 8);
            }
        }
        svg + "</g>\n</svg>\n"
    }
}

/// An edge in SVG. A long one bends, so that it is not taken for a chain of short ones.
fn path(from: &Node, to: &Node) -> String {
    let (across, down) = (to.x - from.x, to.y - from.y);
    let [x1, y1, x2, y2] = [from.x, from.y, to.x, to.y].map(hundredths);
    let length = across.hypot(down);
    if length < 1.7 {
        return format!("M{x1} {y1}L{x2} {y2}");
    }
    let bend = 0.15_f64.min(1.8 / length);
    let x = hundredths(from.x + across / 2.0 + down * bend);
    let y = hundredths(from.y + down / 2.0 - across * bend);
    format!("M{x1} {y1}Q{x} {y} {x2} {y2}")
}

fn hundredths(length: f64) -> i64 {
    (length * 100.0).round() as i64
}
