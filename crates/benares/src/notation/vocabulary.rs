//! The words of move lists. A new synonym goes here and nowhere else.

use super::term::{Kind, Name};

/// What a word means.
pub(super) enum Meaning {
    Term(Kind, Option<Name>),
    /// It adds nothing to a move.
    Filler,
}

const LONGEST_WORD: usize = 16;

fn lower_case<'a>(word: &[u8], buffer: &'a mut [u8; LONGEST_WORD]) -> Option<&'a [u8]> {
    let lower = buffer.get_mut(..word.len())?;
    lower.iter_mut().zip(word).for_each(|(lower, byte)| *lower = byte.to_ascii_lowercase());
    Some(lower)
}

#[rustfmt::skip]
pub(super) fn meaning(word: &[u8]) -> Option<Meaning> {
    let keyword = |kind| Some(Meaning::Term(kind, None));
    let name = |kind, name| Some(Meaning::Term(kind, Some(name)));
    match lower_case(word, &mut [0; LONGEST_WORD])? {
        b"from" | b"off" => keyword(Kind::From),
        b"to" | b"onto" | b"into" | b"towards" => keyword(Kind::To),
        b"using" | b"through" => keyword(Kind::Using),
        b"source" | b"src" | b"start" | b"origin" | b"begin" | b"beg" => name(Kind::From, Name::Source),
        b"target" | b"destination" | b"dest" | b"dst" | b"des" | b"goal" | b"end" | b"finish"
            | b"tgt" => name(Kind::To, Name::Target),
        b"spare" | b"auxiliary" | b"auxillary" | b"auxilliary" | b"aux" | b"helper" | b"help"
            | b"temp" | b"temporary" | b"tmp" | b"buffer" | b"intermediate" | b"inter" | b"extra"
            | b"via" => name(Kind::Using, Name::Spare),
        b"left" | b"leftmost" => name(Kind::Value, Name::Left),
        b"middle" | b"mid" | b"centre" | b"center" => name(Kind::Value, Name::Middle),
        b"right" | b"rightmost" => name(Kind::Value, Name::Right),
        b"move" | b"moved" | b"moving" | b"take" | b"put" | b"place" | b"shift" | b"transfer"
            | b"pick" | b"goes" => keyword(Kind::Verb),
        b"disc" | b"disk" | b"ring" | b"plate" | b"piece" | b"block" => keyword(Kind::DiscWord),
        b"discs" | b"disks" | b"rings" | b"plates" | b"pieces" | b"all" => keyword(Kind::Discs),
        b"step" | b"turn" => keyword(Kind::StepWord),
        b"peg" | b"rod" | b"tower" | b"pole" | b"post" | b"stack" | b"pillar" | b"needle" | b"pin"
            | b"stick" | b"column" | b"spindle" | b"pile" => keyword(Kind::PegWord),
        b"moves" | b"steps" | b"movements" | b"total" | b"count" => keyword(Kind::Moves),
        b"hanoi" | b"puzzle" | b"task" | b"problem" | b"solving" | b"solve" | b"objective"
            | b"example" | b"format" | b"state" | b"pegs" | b"towers" | b"rods" => keyword(Kind::Title),
        b"enter" | b"input" | b"how" | b"please" => keyword(Kind::Prompt),
        b"the" | b"top" | b"topmost" | b"of" | b"and" | b"then" | b"now" | b"next" | b"finally"
            | b"first" | b"it" | b"is" | b"was" | b"up" | b"back" | b"again" | b"number" | b"no"
            | b"num" | b"id" | b"size" | b"one" | b"smallest" | b"largest" => Some(Meaning::Filler),
        _ => None,
    }
}

/// Whether a word may stand for `to` after a verb of placing: "put it on C".
pub(super) fn is_placing(word: &[u8]) -> bool {
    word.eq_ignore_ascii_case(b"on")
}

/// Whether a word that [`meaning`] lacks is that for a disc in one of the commoner languages.
pub(super) fn is_foreign_disc(word: &[u8]) -> bool {
    let word = String::from_utf8_lossy(word).to_lowercase();
    ["disco", "disque", "dysk", "scheibe", "schijf", "skiva", "диск"].contains(&&*word)
}

/// What a LaTeX command stands for. Most only set type.
#[rustfmt::skip]
pub(super) fn latex(command: &[u8]) -> Option<Kind> {
    match lower_case(command, &mut [0; LONGEST_WORD])? {
        b"to" | b"rightarrow" | b"longrightarrow" | b"mapsto" | b"implies" => Some(Kind::Arrow),
        b"leftarrow" | b"longleftarrow" | b"gets" => Some(Kind::BackArrow),
        b"dots" | b"ldots" | b"cdots" | b"vdots" => Some(Kind::Ellipsis),
        _ => None,
    }
}

/// What a character outside ASCII stands for, or `None` for a letter. Spaces, quotation marks,
/// bullets and pictures are filler.
pub(super) fn sign(character: char) -> Option<Meaning> {
    let kind = match character {
        '←' | '⇐' | '⟵' | '⟸' | '⬅' => Kind::BackArrow,
        '→' | '⇒' | '↦' | '⇨' | '⟶' | '⟹' | '⭢' | '⮕' | '➔'..='➾' => {
            Kind::Arrow
        }
        '…' | '⋯' | '⋮' => Kind::Ellipsis,
        '‐'..='―' | '−' => Kind::Dash,
        '，' | '、' => Kind::Comma,
        '；' | '│' | '┃' | '║' => Kind::Break,
        '：' => Kind::Colon,
        '（' | '［' => Kind::Open,
        '）' | '］' => Kind::Close,
        _ if character.is_alphanumeric() || character == char::REPLACEMENT_CHARACTER => {
            return None;
        }
        _ => return Some(Meaning::Filler),
    };
    Some(Meaning::Term(kind, None))
}
