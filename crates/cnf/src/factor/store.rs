//! Clauses that can be rewritten in place, with the clauses of each literal.
//!
//! A clause never changes: rewriting removes it and adds another. So an index may keep the number of a
//! removed clause, and skip it when next read.

use std::ops::Range;

use crate::{Lists, Lit};

/// The number of a clause. Numbers are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ClauseId(u32);

impl ClauseId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

struct Header {
    start: usize,
    length: u32,
    /// Where it goes in the output: a rewritten clause keeps the place of the one that it replaces.
    place: u32,
    live: bool,
}

pub(super) struct Store {
    /// The number of variables that are not invented.
    pub original: usize,
    literals: Vec<Lit>,
    headers: Vec<Header>,
    /// For each literal, the clauses that hold it or did.
    holders: Vec<Vec<ClauseId>>,
    /// For each literal, how many live clauses hold it.
    uses: Vec<u32>,
    /// How many live clauses there are of each length.
    pub by_length: Vec<usize>,
    /// The number of invented variables in use.
    pub invented: usize,
}

impl Store {
    pub fn new(original: usize) -> Self {
        Self {
            original,
            literals: Vec::new(),
            headers: Vec::new(),
            holders: vec![Vec::new(); 2 * original],
            uses: vec![0; 2 * original],
            by_length: Vec::new(),
            invented: 0,
        }
    }

    /// The number of variables there have ever been.
    pub fn variables(&self) -> usize {
        self.uses.len() / 2
    }

    /// The positive literal of a new variable.
    pub fn invent(&mut self) -> Lit {
        let lit = Lit::new(self.variables(), true);
        self.uses.extend([0, 0]);
        self.holders.extend([Vec::new(), Vec::new()]);
        self.invented += 1;
        lit
    }

    /// Whether a clause with this literal is a definition.
    pub fn is_head(&self, lit: Lit) -> bool {
        lit.value() && lit.var() >= self.original
    }

    /// Adds a clause, in the place of `like` or else at the end. No literal may come twice.
    pub fn add(&mut self, clause: &[Lit], like: Option<ClauseId>) -> ClauseId {
        let id = ClauseId(u32::try_from(self.headers.len()).expect("fewer than 2^32 clauses"));
        let (start, length) = (self.literals.len(), clause.len());
        self.literals.extend_from_slice(clause);
        self.literals[start..].sort_unstable();
        let place = like.map_or(id.0, |like| self.header(like).place);
        self.headers.push(Header { start, length: length as u32, place, live: true });
        for lit in clause {
            self.holders[lit.index()].push(id);
            self.uses[lit.index()] += 1;
        }
        self.by_length.resize(self.by_length.len().max(length + 1), 0);
        self.by_length[length] += 1;
        id
    }

    /// Removes a live clause. Its literals can still be read.
    pub fn remove(&mut self, id: ClauseId) {
        debug_assert!(self.is_live(id));
        self.headers[id.index()].live = false;
        let span = self.span(id);
        self.by_length[span.len()] -= 1;
        for lit in &self.literals[span] {
            self.uses[lit.index()] -= 1;
            // Sweeping when half are gone keeps both removal and reading linear.
            let holders = &mut self.holders[lit.index()];
            if holders.len() > 2 * self.uses[lit.index()] as usize {
                holders.retain(|id| self.headers[id.index()].live);
            }
        }
    }

    #[inline]
    pub fn is_live(&self, id: ClauseId) -> bool {
        self.header(id).live
    }

    #[inline]
    pub fn clause(&self, id: ClauseId) -> &[Lit] {
        &self.literals[self.span(id)]
    }

    /// The live clauses that hold `lit`.
    #[inline]
    pub fn holders(&self, lit: Lit) -> impl Iterator<Item = ClauseId> + Clone {
        self.holders[lit.index()].iter().copied().filter(|&id| self.is_live(id))
    }

    /// The same, with some that have been removed.
    pub fn past_holders(&self, lit: Lit) -> &[ClauseId] {
        &self.holders[lit.index()]
    }

    #[inline]
    pub fn uses(&self, lit: Lit) -> usize {
        self.uses[lit.index()] as usize
    }

    /// How many clauses have ever been added.
    pub fn added(&self) -> usize {
        self.headers.len()
    }

    /// The live clauses among those added after the first `added`.
    pub fn since(&self, added: usize) -> impl Iterator<Item = ClauseId> {
        (added..self.headers.len()).map(|id| ClauseId(id as u32)).filter(|&id| self.is_live(id))
    }

    /// The live clauses, with the invented variables that remain numbered without gaps.
    pub fn clauses(&self) -> Lists {
        let mut names: Vec<usize> = (0..self.variables()).collect();
        let in_use = |&var: &usize| self.uses(Lit::new(var, true)) > 0;
        for (var, name) in (self.original..self.variables()).filter(in_use).zip(self.original..) {
            names[var] = name;
        }
        let mut live: Vec<ClauseId> = self.since(0).collect();
        live.sort_by_key(|&id| self.header(id).place);
        let rename = |lit: &Lit| Lit::new(names[lit.var()], lit.value());
        live.into_iter().map(|id| self.clause(id).iter().map(rename)).collect()
    }

    #[inline]
    fn header(&self, id: ClauseId) -> &Header {
        &self.headers[id.index()]
    }

    #[inline]
    fn span(&self, id: ClauseId) -> Range<usize> {
        let header = self.header(id);
        header.start..header.start + header.length as usize
    }
}
