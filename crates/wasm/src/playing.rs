//! The Play view. A game is a word of two peg letters a move: `ACAB` is A to C, then A to B.

use benares::render::words;
use benares::session::{Advice, Session};
use benares::{Attempt, Peg, Puzzle};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::searching::proven_session;
use crate::{Answer, Engine, scene};

#[wasm_bindgen]
impl Engine {
    /// Where a game stands.
    pub fn game(&mut self, moves: &str) -> Answer {
        Ok(standing(self.resume(moves)?))
    }

    /// Where it stands after one more move, or why that is illegal.
    pub fn play(&mut self, moves: &str, from: u8, to: u8) -> Answer {
        let session = self.resume(moves)?;
        Ok(match session.play(Attempt::new(Peg(from), Peg(to))) {
            Ok(_) => standing(session),
            Err(why) => json!({ "illegal": why.explain(session.puzzle().names()) }).to_string(),
        })
    }

    /// The best move after a game's moves. It searches where no quick answer is at hand.
    pub fn hint(&mut self, moves: &str) -> Answer {
        let mut session = &*self.resume(moves)?;
        let searched;
        if session.advice() == Advice::Unknown {
            let (puzzle, here) = (session.puzzle(), session.position().clone());
            let (names, rules) = (puzzle.names().clone(), puzzle.rules().clone());
            searched = proven_session(Puzzle::new(names, rules, here, puzzle.goal().clone())?)?;
            session = &searched;
        }
        let pegs = session.hint().map(|next| [next.from.0, next.to.0]);
        Ok(json!({ "pegs": pegs, "words": words::hint(session) }).to_string())
    }
}

impl Engine {
    fn resume(&mut self, moves: &str) -> Result<&mut Session, JsError> {
        let letters: Option<Vec<Peg>> = moves.chars().map(Peg::from_letter).collect();
        let pegs = letters
            .filter(|pegs| pegs.len() % 2 == 0)
            .ok_or_else(|| JsError::new("the moves are not pairs of letters, such as ACAB"))?;
        let session = self.session();
        session.restart();
        for (index, pair) in pegs.chunks(2).enumerate() {
            if let Err(why) = session.play(Attempt::new(pair[0], pair[1])) {
                let why = why.explain(session.puzzle().names());
                return Err(JsError::new(&format!("move {} is illegal: {why}", index + 1)));
            }
        }
        Ok(session)
    }
}

fn standing(session: &Session) -> String {
    let moves = scene::moves_made(session).flat_map(|made| [made.from, made.to]);
    let mut game = scene::of(session);
    game["moves"] = json!(moves.map(Peg::letter).collect::<String>());
    game["solved"] = json!(session.is_solved());
    // Advice may search, which a move should not wait for. With a plan there is a way.
    game["unreachable"] =
        json!(session.plan().is_none() && session.advice() == Advice::Unreachable);
    game.to_string()
}
