use std::sync::Arc;

use super::{Plan, Scheme, Transfer, between};
use crate::model::common_peg;
use crate::{PegSet, Position};

/// What is known about the way between two positions without any search.
pub(crate) enum ClosedForm {
    Plan(Plan),
    Unreachable,
    /// Only a search can tell.
    None,
}

impl ClosedForm {
    pub fn find(scheme: &Arc<Scheme>, start: &Position, goal: &Arc<Position>) -> ClosedForm {
        let plan = |parts| Plan::shortest(scheme, goal, parts);
        // Large discs that are already in place never have to move.
        let differs = |(start, goal)| start != goal;
        let Some(largest) = start.places().iter().zip(goal.places()).rposition(differs) else {
            return ClosedForm::Plan(plan(Vec::new()));
        };
        let (start, end) = (&start.places()[..=largest], &goal.places()[..=largest]);
        let (rules, count) = (scheme.rules(), largest as u32 + 1);
        if let Some((from, to)) = common_peg(start).zip(common_peg(end)) {
            let spares = PegSet::first(rules.pegs()).without(from).without(to);
            let tower = Transfer { smallest: 1, count, from, to, spares };
            if let Some(length) = scheme.transfer_length(tower) {
                // Theorems cover three and four pegs. With more, every disc but the largest has
                // to move at least twice, which settles the towers that fit on the spares.
                let proven = rules.pegs() <= 4 || length == (2 * count - 1).into();
                let parts = scheme.part(tower).into_iter().collect();
                return ClosedForm::Plan(plan(parts).with_proof(proven));
            }
        }
        if rules.pegs() > 3 || !(rules.is_classic() || scheme.three_pegs().is_some()) {
            return ClosedForm::None;
        }
        between::shortest(scheme, start, end)
            .map(plan)
            .map_or(ClosedForm::Unreachable, ClosedForm::Plan)
    }
}
