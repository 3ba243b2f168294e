//! A clause under construction, and the edits that keep it true to its modes.

use inducta_entail::Clause;
use inducta_task::{Role, TypeId};
use rustc_hash::FxHashMap;

use crate::language::{Language, Lit, REUSE_BITS};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hypothesis {
    pub head: Lit,
    pub body: Vec<Lit>,
}

impl Hypothesis {
    pub fn literals(&self) -> impl Iterator<Item = &Lit> {
        std::iter::once(&self.head).chain(&self.body)
    }

    /// One more than the highest number of a variable.
    pub fn variable_count(&self) -> usize {
        self.literals().flat_map(Lit::vars).max().map_or(0, |last| last as usize + 1)
    }

    /// The same clause, with its variables numbered as they first occur.
    pub fn renumbered(&self) -> Self {
        let mut numbers = FxHashMap::default();
        let mut rename = |lit: &Lit| {
            lit.renamed(|var| {
                let next = numbers.len() as u32;
                *numbers.entry(var).or_insert(next)
            })
        };
        Self { head: rename(&self.head), body: self.body.iter().map(rename).collect() }
    }

    /// The sub-clause of the literals at `places`, in that order.
    pub fn select(&self, places: impl IntoIterator<Item = usize>) -> Self {
        let body = places.into_iter().map(|place| self.body[place].clone()).collect();
        Self { head: self.head.clone(), body }
    }

    /// For each variable, whether the head supplies it.
    pub fn supplied(&self, language: &Language) -> Vec<bool> {
        let mut known = vec![false; self.variable_count()];
        language.vars(&self.head, Role::Input).for_each(|var| known[var as usize] = true);
        known
    }

    /// The clause without one literal, and without those that then lack an input.
    pub fn without(&self, language: &Language, dropped: usize) -> Self {
        let mut known = self.supplied(language);
        self.select((0..self.body.len()).filter(|&place| {
            let lit = &self.body[place];
            let keep =
                place != dropped && language.vars(lit, Role::Input).all(|var| known[var as usize]);
            if keep {
                lit.vars().for_each(|var| known[var as usize] = true);
            }
            keep
        }))
    }

    /// Whether the body computes each output of the head.
    pub fn binds_outputs(&self, language: &Language) -> bool {
        language.vars(&self.head, Role::Output).all(|output| {
            let mut made = self.body.iter().flat_map(|lit| language.vars(lit, Role::Output));
            language.vars(&self.head, Role::Input).any(|var| var == output)
                || made.any(|var| var == output)
        })
    }

    /// The rounds of saturation that it takes to reach every literal, if all have their inputs.
    pub fn layers(&self, language: &Language) -> Option<usize> {
        let mut depths: Vec<_> =
            self.supplied(language).iter().map(|known| known.then_some(0)).collect();
        self.body.iter().try_fold(0, |deepest: usize, lit| {
            let mut inputs = language.vars(lit, Role::Input);
            let layer =
                1 + inputs.try_fold(0, |depth, var| Some(depths[var as usize]?.max(depth)))?;
            for var in lit.vars() {
                let depth = &mut depths[var as usize];
                *depth = Some(depth.map_or(layer, |depth| depth.min(layer)));
            }
            Some(deepest.max(layer))
        })
    }

    /// The places of the body, in groups that share no variable but the head's.
    ///
    /// An example binds the head, so it is covered exactly when each group covers it alone.
    pub fn components(&self) -> Vec<Vec<usize>> {
        let mut leader: Vec<usize> = (0..self.body.len()).collect();
        let find = |leader: &mut [usize], mut place: usize| {
            while leader[place] != place {
                leader[place] = leader[leader[place]];
                place = leader[place];
            }
            place
        };
        let mut first = vec![None; self.variable_count()];
        for (place, lit) in self.body.iter().enumerate() {
            for var in lit.vars().filter(|&var| self.head.vars().all(|other| other != var)) {
                let earlier = *first[var as usize].get_or_insert(place);
                let (a, b) = (find(&mut leader, earlier), find(&mut leader, place));
                leader[a.max(b)] = a.min(b);
            }
        }
        let mut groups = vec![Vec::new(); self.body.len()];
        (0..self.body.len()).for_each(|place| groups[find(&mut leader, place)].push(place));
        groups.retain(|group| !group.is_empty());
        groups
    }

    /// The bits that state the clause.
    pub fn bits(&self, language: &Language) -> f64 {
        let mut seen = self.supplied(language);
        let outputs = self.body.iter().flat_map(|lit| language.vars(lit, Role::Output));
        let reused =
            outputs.filter(|&var| std::mem::replace(&mut seen[var as usize], true)).count();
        let literals: f64 = self.literals().map(|lit| language.shapes[lit.mode].bits()).sum();
        literals + REUSE_BITS * reused as f64
    }

    pub fn to_clause(&self, language: &Language) -> Clause {
        let mut unused = self.variable_count() as u32;
        let mut literal =
            |lit: &Lit| language.shapes[lit.mode].literal(language.terms, &lit.args, &mut unused);
        Clause { head: literal(&self.head), body: self.body.iter().map(literal).collect() }
    }

    /// The type of each variable of [`Self::to_clause`], for a clause that is renumbered.
    pub fn types(&self, language: &Language) -> Vec<TypeId> {
        let mut types = Vec::new();
        for lit in self.literals() {
            for (arg, slot) in lit.args.iter().zip(&language.shapes[lit.mode].slots) {
                if arg.var() == Some(types.len() as u32) {
                    types.push(slot.1);
                }
            }
        }
        let modes = self.body.iter().map(|lit| language.shapes[lit.mode].mode);
        types.extend(modes.filter(|mode| mode.negated).flat_map(|mode| mode.types(Role::Output)));
        types
    }
}
