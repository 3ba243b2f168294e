//! Atoms that have the same id in every [`Terms`](super::Terms), so that code can match on them.

use super::Ground;

macro_rules! known_atoms {
    ($($name:ident = $text:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($name,)* }
        $(
            #[doc = concat!("`", $text, "`")]
            pub const $name: Ground = Ground(Position::$name as u32);
        )*
        pub(super) const TEXTS: &[&str] = &[$($text,)*];
    };
}

known_atoms! {
    NIL = "[]",
    CONS = "[|]",
    CURLY = "{}",
    COMMA = ",",
    SEMICOLON = ";",
    BAR = "|",
    ARROW = "->",
    SOFT_ARROW = "*->",
    NECK = ":-",
    QUERY = "?-",
    GRAMMAR_ARROW = "-->",
    MATCH_ARROW = "=>",
    CUT = "!",
    NOT_PROVABLE = "\\+",
    NOT = "not",
    TRUE = "true",
    FAIL = "fail",
    FALSE = "false",
    CALL = "call",
    EQUALS = "=",
    LESS = "<",
    GREATER = ">",
    PLUS = "+",
    MINUS = "-",
    STAR = "*",
    SLASH = "/",
    HASH = "#",
    COLON = ":",
    CARET = "^",
    ERROR = "error",
    END_OF_FILE = "end_of_file",
}

/// Whether `id` is one of the atoms above.
pub(crate) fn is_known(id: Ground) -> bool {
    id.index() < TEXTS.len()
}
