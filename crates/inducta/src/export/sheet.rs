//! What a theory of any kind gives the page: its rules, as text with the evidence for each.

/// A theory, laid out for a person to read. All its text is plain, and the page escapes it.
pub(crate) struct Sheet {
    /// What is predicted.
    pub target: String,
    /// How the rules decide, and what their counts are.
    pub guide: &'static str,
    pub notation: Notation,
    pub lists: Vec<RuleList>,
    pub invented: Vec<Predicate>,
}

/// The words between the parts of a clause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Notation {
    /// `head if a and b`
    Words,
    /// `head :- a, b.`
    Prolog,
}

pub(crate) struct RuleList {
    /// What it is called, if there are several.
    pub name: Option<String>,
    pub entries: Vec<Entry>,
}

/// A rule, or what happens when none applies.
pub(crate) struct Entry {
    /// Only a rule has one.
    pub number: Option<usize>,
    pub clause: Clause,
    /// The training examples that it is right about, and all that it covers.
    pub right: usize,
    pub covered: usize,
    /// The estimated chance that it is right about a new one.
    pub probability: f64,
}

/// An invented predicate.
pub(crate) struct Predicate {
    pub name: String,
    pub clauses: Vec<Clause>,
}

pub(crate) struct Clause {
    pub head: String,
    pub body: Vec<Part>,
}

/// A test or a goal.
pub(crate) struct Part {
    pub text: String,
    /// The index of the invented predicate that it calls.
    pub calls: Option<usize>,
}
