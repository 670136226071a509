//! The state graph of a small puzzle, laid out in the plane, as data, DOT or SVG.

mod dot;
mod svg;

use std::f64::consts::{PI, TAU};

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::{Position, Rules};

/// The most positions that a drawn graph may have: 8 discs on three pegs, 6 on four.
pub const MAX_NODES: usize = 10_000;

/// The positions that can be reached from a start, and the moves between them.
///
/// Each peg has a corner of a polygon. The largest disc picks a corner of the picture, the next a
/// corner of that corner, and so on, so that three pegs give the Sierpinski triangle.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StateGraph {
    /// The picture's width. The unit is the length of a move of disc 1 to the next peg.
    pub width: f64,
    /// The picture's height.
    pub height: f64,
    /// The positions, nearest first. The first is the start.
    pub nodes: Vec<Node>,
    /// The moves. One that can be taken back is listed once.
    pub edges: Vec<Edge>,
}

/// A position and its place in the picture.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Node {
    /// The position as a word.
    pub position: String,
    /// The fewest moves from the start.
    pub distance: u32,
    /// From the left edge. Every node is at least one unit inside the picture.
    pub x: f64,
    /// From the top edge.
    pub y: f64,
}

/// A move between two nodes, which are given by their places in [`StateGraph::nodes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Edge {
    /// The node that it leaves.
    pub from: usize,
    /// The node that it leads to.
    pub to: usize,
    /// The disc that moves.
    pub disc: u32,
    /// Whether the rules forbid the move back.
    pub one_way: bool,
}

/// A graph has more than [`MAX_NODES`] positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a graph is drawn for at most {max_discs} discs on {pegs} pegs; use fewer discs")]
pub struct TooLargeToDraw {
    /// How many pegs there are.
    pub pegs: u8,
    /// The most discs that can be drawn on them.
    pub max_discs: u32,
}

impl StateGraph {
    /// Walks and lays out the graph.
    pub fn new(rules: &Rules, start: &Position) -> Result<StateGraph, TooLargeToDraw> {
        let (pegs, max_discs) = (start.pegs(), MAX_NODES.ilog(start.pegs().into()));
        if start.discs() > max_discs {
            return Err(TooLargeToDraw { pegs, max_discs });
        }
        let mut found = vec![(start.clone(), 0)];
        let mut numbers = FxHashMap::from_iter([(start.clone(), 0)]);
        let (mut nodes, mut edges) = (Vec::new(), Vec::new());
        while let Some((position, distance)) = found.get(nodes.len()).cloned() {
            let from = nodes.len();
            for step in position.legal_moves(rules) {
                let mut next = position.clone();
                let _ = next.apply(rules, step);
                let to = *numbers.entry(next).or_insert_with_key(|next| {
                    found.push((next.clone(), distance + 1));
                    found.len() - 1
                });
                let one_way = !rules.allows(step.to, step.from);
                if one_way || from < to {
                    edges.push(Edge { from, to, disc: step.disc, one_way });
                }
            }
            let (x, y) = place(&position);
            nodes.push(Node { position: position.to_string(), distance, x, y });
        }

        let left = nodes.iter().map(|node| node.x).fold(f64::MAX, f64::min);
        let top = nodes.iter().map(|node| node.y).fold(f64::MAX, f64::min);
        let (mut width, mut height) = (0.0, 0.0);
        for node in &mut nodes {
            (node.x, node.y) = (rounded(node.x - left + 1.0), rounded(node.y - top + 1.0));
            (width, height) = (rounded(node.x + 1.0).max(width), rounded(node.y + 1.0).max(height));
        }
        Ok(StateGraph { width, height, nodes, edges })
    }
}

/// Where a position stands, about the centre of the picture.
fn place(position: &Position) -> (f64, f64) {
    let pegs = f64::from(position.pegs());
    let half_side = (PI / pegs).sin();
    // Each polygon is large enough to keep those at its corners apart.
    let growth = if position.pegs() == 3 { 2.0 } else { 1.3 + 1.0 / half_side };
    let (mut x, mut y) = (0.0, 0.0);
    let (mut first_corner, mut turn) = (0.0, -TAU / pegs);
    for (smaller, peg) in position.places().iter().enumerate().rev() {
        let angle: f64 = first_corner + turn * f64::from(peg.0);
        let radius = growth.powi(smaller as i32) / (2.0 * half_side);
        (x, y) = (x + radius * angle.sin(), y - radius * angle.cos());
        // Mirroring the corner brings together the positions that this disc's moves join.
        (first_corner, turn) = (2.0 * angle - first_corner, -turn);
    }
    (x, y)
}

/// Three decimals keep files short, and hide the last bits in which machines' sines differ.
fn rounded(length: f64) -> f64 {
    (length * 1000.0).round() / 1000.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Peg;

    fn graph(rules: &Rules, discs: u32) -> Result<StateGraph, TooLargeToDraw> {
        StateGraph::new(rules, &Position::tower(discs, rules.pegs(), Peg::A).unwrap())
    }

    fn apart(a: &Node, b: &Node) -> f64 {
        (a.x - b.x).hypot(a.y - b.y)
    }

    #[test]
    fn three_pegs_give_the_sierpinski_triangle() {
        let StateGraph { width, nodes, edges, .. } = graph(&Rules::classic(3), 5).unwrap();
        assert_eq!((nodes.len(), edges.len(), width), (243, 363, 33.0));
        assert!(
            edges.iter().all(|edge| (apart(&nodes[edge.from], &nodes[edge.to]) - 1.0).abs() < 0.01)
        );
    }

    #[test]
    fn nodes_never_overlap() {
        for (pegs, discs) in [(3, 5), (4, 4), (5, 3), (6, 3), (7, 3), (26, 2)] {
            let nodes = graph(&Rules::classic(pegs), discs).unwrap().nodes;
            for (index, node) in nodes.iter().enumerate() {
                assert!(nodes[..index].iter().all(|other| apart(node, other) > 0.7), "{pegs} pegs");
            }
        }
    }

    #[test]
    fn dot_lists_each_direction_where_some_moves_are_one_way() {
        let rules = Rules::from_fn(3, |from, to| from == Peg::A || (from, to) == (Peg::B, Peg::A));
        let dot = graph(&rules, 1).unwrap().to_dot();
        let arcs: Vec<&str> =
            dot.lines().filter(|line| line.contains("->")).map(str::trim).collect();
        assert_eq!(arcs, [r#""A" -> "B";"#, r#""B" -> "A";"#, r#""A" -> "C";"#]);
    }

    #[test]
    fn sizes_run_from_no_discs_to_the_limit() {
        assert_eq!(graph(&Rules::classic(3), 0).unwrap().to_svg().matches("<circle").count(), 1);
        assert_eq!(graph(&Rules::classic(4), 7), Err(TooLargeToDraw { pegs: 4, max_discs: 6 }));
    }
}
