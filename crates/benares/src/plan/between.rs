//! The shortest way between any two positions on three pegs, under any rules.
//!
//! Whenever the largest disc moves, all the others form a tower on the third peg. So the smaller
//! discs gather into a tower, the largest goes directly or around, and the tower scatters.

use super::scheme::{Route, cheapest};
use super::{Part, Scheme, Transfer};
use crate::{Count, Move, Peg};

/// The parts of the shortest solution, or `None` if there is none. `start` and `goal` list the
/// smallest disc first, and their last discs differ.
pub(super) fn shortest(scheme: &Scheme, start: &[Peg], goal: &[Peg]) -> Option<Vec<Part>> {
    let ((&from, start), (&to, goal)) = (start.split_last()?, goal.split_last()?);
    let (above, other) = (start.len() as u32, from.third(to));
    let gather = Gathering::new(scheme, start, false);
    let scatter = Gathering::new(scheme, goal, true);
    let step = |from, to| {
        let allowed = scheme.rules().allows(from, to);
        allowed.then(|| vec![Part::Move(Move { disc: above + 1, from, to })])
    };
    let direct = || Some([gather.parts(other)?, step(from, to)?, scatter.parts(other)?].concat());
    let around = || {
        let back = Transfer::on_three_pegs(above, to, from);
        scheme.transfer_length(back)?;
        let middle =
            [step(from, other)?, scheme.part(back).into_iter().collect(), step(other, to)?];
        Some([gather.parts(to)?, middle.concat(), scatter.parts(from)?].concat())
    };
    [direct(), around()].into_iter().flatten().min_by_key(|parts| scheme.total(parts))
}

/// The shortest ways to gather some discs into a tower. Run backwards, they scatter one.
struct Gathering<'a> {
    scheme: &'a Scheme,
    places: &'a [Peg],
    backwards: bool,
    /// For each disc and target, the route of that disc, if it has one. Under the classic rules
    /// every route is direct, and this is left empty.
    routes: Vec<[Option<Route>; 3]>,
}

impl<'a> Gathering<'a> {
    fn new(scheme: &'a Scheme, places: &'a [Peg], backwards: bool) -> Gathering<'a> {
        let mut gathering = Gathering { scheme, places, backwards, routes: Vec::new() };
        let Some(table) = scheme.three_pegs() else { return gathering };
        let oriented = |from, to| if backwards { (to, from) } else { (from, to) };
        let step = |from, to| {
            let (from, to) = oriented(from, to);
            scheme.rules().allows(from, to).then_some(1u8)
        };
        let mut lengths = [const { Some(Count::ZERO) }; 3];
        for (above, &from) in (0..).zip(places) {
            let gather = |peg: Peg| lengths[peg.index()].as_ref();
            let tower = |from, to| {
                let (from, to) = oriented(from, to);
                table.length(above, from, to)
            };
            let best = [Peg::A, Peg::B, Peg::C].map(|to| {
                if from == to {
                    return gather(to).cloned().zip(Some(Route::Direct));
                }
                let other = from.third(to);
                let direct = || Some(gather(other)? + step(from, to)? + tower(other, to)?);
                let around = || {
                    let steps = step(from, other)? + step(other, to)?;
                    Some(gather(to)? + steps + tower(to, from)? + tower(from, to)?)
                };
                cheapest(direct(), around())
            });
            gathering.routes.push(best.each_ref().map(|best| best.as_ref().map(|best| best.1)));
            lengths = best.map(|best| best.map(|best| best.0));
        }
        gathering
    }

    /// The parts that bring every disc onto `to`, or backwards from there, in playing order.
    fn parts(&self, mut to: Peg) -> Option<Vec<Part>> {
        let on_first_peg = self.places.iter().take_while(|&&peg| peg == self.places[0]).count();
        let oriented = |from, to| if self.backwards { (to, from) } else { (from, to) };
        let tower = |count, from, to| {
            let (from, to) = oriented(from, to);
            self.scheme.part(Transfer::on_three_pegs(count, from, to))
        };
        // The largest disc decides what comes last, so the list grows from its end.
        let mut parts = Vec::new();
        for (index, &from) in self.places.iter().enumerate().rev() {
            let route =
                self.routes.get(index).map_or(Some(Route::Direct), |row| row[to.index()])?;
            if from == to {
                continue;
            }
            let (above, other) = (index as u32, from.third(to));
            if index < on_first_peg {
                parts.extend(tower(above + 1, from, to));
                break;
            }
            let step = |from, to| {
                let (from, to) = oriented(from, to);
                Some(Part::Move(Move { disc: above + 1, from, to }))
            };
            if route == Route::Direct {
                parts.extend([tower(above, other, to), step(from, to)].into_iter().flatten());
                to = other;
            } else {
                let last_first = [
                    tower(above, from, to),
                    step(other, to),
                    tower(above, to, from),
                    step(from, other),
                ];
                parts.extend(last_first.into_iter().flatten());
            }
        }
        if !self.backwards {
            parts.reverse();
        }
        Some(parts)
    }
}
