use dashu_int::ops::BitTest;

use super::{GradeError, Grader, gym};
use crate::{Count, Report, Setup};

/// Ways to score a reply from 0 to 1, for training.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reward {
    /// 1 if solved, else 0.
    Solved,
    /// Solved: 0.5 + 0.5 × minimum / moves. Unsolved: 0.4 × the share of the distance that the
    /// legal moves have closed. Only where the moves lead counts, so padding and loops gain nothing.
    Dense,
    /// reasoning-gym's own score of a whole reply.
    ReasoningGym,
    /// reasoning-gym's own score of the text inside the answer tags, as its `score_answer` takes it.
    ReasoningGymAnswer,
}

impl Grader {
    /// Scores one reply.
    pub fn reward(&self, kind: Reward, setup: &Setup, reply: &str) -> Result<f64, GradeError> {
        let report = || match self.grade(setup, reply) {
            // Nothing that a model writes may stop a training run.
            Err(GradeError::Setup(crate::SetupError::NoFirstPeg) | GradeError::Message(_)) => {
                Ok(None)
            }
            graded => graded.map(|graded| Some(graded.report)),
        };
        Ok(match kind {
            Reward::Solved => report()?.is_some_and(|report| report.solved()).into(),
            Reward::Dense => report()?.as_ref().map_or(0.0, dense),
            Reward::ReasoningGym => gym::score(
                &*self.checker(setup)?,
                gym::extract(reply).unwrap_or("").trim_matches(gym::is_space),
            ),
            Reward::ReasoningGymAnswer => gym::score(&*self.checker(setup)?, reply),
        })
    }
}

fn dense(report: &Report) -> f64 {
    match (&report.minimum, &report.remaining) {
        (Some(minimum), _) if report.solved() => 0.5 + 0.5 * ratio(minimum, &report.length),
        (None, _) if report.solved() => 1.0,
        (Some(minimum), Some(remaining)) if remaining < minimum => {
            0.4 * ratio(&(minimum - remaining), minimum)
        }
        _ => 0.0,
    }
}

/// `part / whole`, at most 1, at any size.
pub(super) fn ratio(part: &Count, whole: &Count) -> f64 {
    let shift = whole.bit_len().saturating_sub(1000);
    if part >= whole {
        1.0
    } else {
        (part >> shift).to_f64().value() / (whole >> shift).to_f64().value()
    }
}
