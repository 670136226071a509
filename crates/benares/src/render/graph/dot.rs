use std::fmt::Write;

use super::{Node, StateGraph, rounded};

impl StateGraph {
    /// The graph for Graphviz. `neato` keeps this layout; other engines make their own.
    pub fn to_dot(&self) -> String {
        let directed = self.edges.iter().any(|edge| edge.one_way);
        let (kind, link) = if directed { ("digraph", "->") } else { ("graph", "--") };
        let mut dot = format!("{kind} hanoi {{\n  node [shape=circle, margin=0, fontsize=10];\n");
        for Node { position, x, y, .. } in &self.nodes {
            let _ = writeln!(dot, "  \"{position}\" [pos=\"{x},{}!\"];", rounded(self.height - y));
        }
        for edge in &self.edges {
            let (from, to) = (&self.nodes[edge.from].position, &self.nodes[edge.to].position);
            let _ = writeln!(dot, "  \"{from}\" {link} \"{to}\";");
            if directed && !edge.one_way {
                let _ = writeln!(dot, "  \"{to}\" {link} \"{from}\";");
            }
        }
        dot + "}\n"
    }
}
