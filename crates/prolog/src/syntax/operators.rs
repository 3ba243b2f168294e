//! The operator table. It is keyed by text, so one table serves any term store.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Where an operator (`f`) stands, and whether an operand may have the same priority (`y`) or
/// must have a lower one (`x`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Fixity {
    Fx,
    Fy,
    Xfx,
    Xfy,
    Yfx,
    Xf,
    Yf,
}

impl Fixity {
    /// The fixity that `op/3` calls `name`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        use Fixity::*;
        let all = [Fx, Fy, Xfx, Xfy, Yfx, Xf, Yf];
        all.into_iter().find(|fixity| format!("{fixity:?}").to_lowercase() == name)
    }
}

/// An operator's priority, and the highest that each of its operands may have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Operator {
    pub priority: u16,
    pub left: u16,
    pub right: u16,
}

/// The ways in which one name is an operator.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Roles {
    pub prefix: Option<Operator>,
    pub infix: Option<Operator>,
    pub postfix: Option<Operator>,
}

impl Roles {
    pub fn any(self) -> bool {
        self.prefix.or(self.infix).or(self.postfix).is_some()
    }
}

/// What text in double quotes is read as.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum DoubleQuotes {
    #[default]
    String,
    Codes,
    Chars,
    Atom,
}

/// The operators that the reader and the writer know.
#[derive(Clone, Debug)]
pub struct Operators {
    roles: FxHashMap<Box<str>, Roles>,
    pub(crate) double_quotes: DoubleQuotes,
}

const STANDARD: &[(u16, Fixity, &str)] = &[
    (1200, Fixity::Xfx, ":- --> =>"),
    (1200, Fixity::Fx, ":- ?-"),
    (1150, Fixity::Fx, "dynamic discontiguous initialization meta_predicate module_transparent"),
    (1150, Fixity::Fx, "multifile public volatile thread_local thread_initialization table"),
    (1105, Fixity::Xfy, "|"),
    (1100, Fixity::Xfy, ";"),
    (1050, Fixity::Xfy, "-> *->"),
    (1000, Fixity::Xfy, ","),
    (900, Fixity::Fy, "\\+"),
    (800, Fixity::Xfx, ":="),
    (700, Fixity::Xfx, "= \\= == \\== @< @> @=< @>= =.. is =:= =\\= < > =< >= =@= \\=@= as >:< :<"),
    (600, Fixity::Xfy, ":"),
    (500, Fixity::Yfx, "+ - /\\ \\/"),
    (400, Fixity::Yfx, "* / // mod rem div rdiv xor << >>"),
    (200, Fixity::Xfx, "**"),
    (200, Fixity::Xfy, "^"),
    (200, Fixity::Fy, "- + \\"),
    (1, Fixity::Fx, "$"),
];

impl Operators {
    /// The operators that SWI-Prolog starts with.
    pub fn standard() -> Self {
        let mut table = Self { roles: FxHashMap::default(), double_quotes: DoubleQuotes::String };
        for &(priority, fixity, names) in STANDARD {
            names.split(' ').for_each(|name| table.add(priority, fixity, name));
        }
        table
    }

    pub(crate) fn shared_standard() -> &'static Self {
        static TABLE: LazyLock<Operators> = LazyLock::new(Operators::standard);
        &TABLE
    }

    /// Declares an operator, as `op/3` does. Priority 0 removes it.
    pub fn add(&mut self, priority: u16, fixity: Fixity, name: &str) {
        let operand = |same: bool| priority.saturating_sub(u16::from(!same));
        let left = operand(matches!(fixity, Fixity::Yfx | Fixity::Yf));
        let right = operand(matches!(fixity, Fixity::Xfy | Fixity::Fy));
        let roles = self.roles.entry(name.into()).or_default();
        let role = match fixity {
            Fixity::Fx | Fixity::Fy => &mut roles.prefix,
            Fixity::Xfx | Fixity::Xfy | Fixity::Yfx => &mut roles.infix,
            Fixity::Xf | Fixity::Yf => &mut roles.postfix,
        };
        *role = (priority > 0).then_some(Operator { priority, left, right });
    }

    #[inline]
    pub(crate) fn roles(&self, name: &str) -> Roles {
        self.roles.get(name).copied().unwrap_or_default()
    }
}

impl Default for Operators {
    fn default() -> Self {
        Self::standard()
    }
}
