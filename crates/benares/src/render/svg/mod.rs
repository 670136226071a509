//! Positions and solutions as SVG: one file each, with no script and nothing to fetch.

mod animation;
mod scene;

pub use self::animation::animation;
use self::scene::Scene;
use crate::count::readable;
use crate::{PegNames, Position};

/// The most discs in a picture.
pub const MAX_DRAWN_DISCS: u32 = 100;

/// The most moves in an animation.
pub const MAX_ANIMATED_MOVES: usize = 1023;

/// Why there is no picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SvgError {
    /// There are more than [`MAX_DRAWN_DISCS`] discs.
    #[error("too many discs for a picture: the limit is {MAX_DRAWN_DISCS}")]
    TooManyDiscs,
    /// There are more than [`MAX_ANIMATED_MOVES`] moves.
    #[error(
        "too many moves for an animation: the limit is {}; use fewer discs, or take a slice",
        readable(MAX_ANIMATED_MOVES)
    )]
    TooManyMoves,
}

/// Draws a position under a caption.
pub fn position(position: &Position, names: &PegNames, caption: &str) -> Result<String, SvgError> {
    let captions = [caption.to_owned()];
    Ok(Scene::new(position, names, &captions)?.document(caption, ""))
}
