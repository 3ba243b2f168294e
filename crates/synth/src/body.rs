//! A clause under construction, and the literals that can be added to it.
//!
//! The head's slots are the first variables. The others, the locals, are numbered as they appear.

use inducta_prolog::{Clause, Term};
use inducta_task::TypeId;
use smallvec::SmallVec;

use crate::Rule;
use crate::language::{Language, MAX_SLOTS, MAX_VARS, Template, Vars, first, has};

/// A template with a variable in each slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Literal {
    template: u32,
    len: u8,
    slots: [u8; MAX_SLOTS],
}

impl Literal {
    #[inline]
    pub fn template(&self) -> usize {
        self.template as usize
    }

    /// The variable in each slot.
    #[inline]
    pub fn args(&self) -> impl Iterator<Item = usize> + Clone {
        self.slots[..self.len as usize].iter().map(|&var| var as usize)
    }

    #[inline]
    pub fn arg(&self, slot: usize) -> usize {
        self.slots[slot] as usize
    }

    #[inline]
    pub fn vars(&self) -> Vars {
        self.vars_in(!0)
    }

    /// The variables in some of the slots.
    #[inline]
    pub fn vars_in(&self, slots: Vars) -> Vars {
        self.args().enumerate().fold(0, |set, (slot, var)| set | (slots >> slot & 1) << var)
    }

    /// The slots that hold one of `vars`.
    #[inline]
    pub fn slots_of(&self, vars: Vars) -> Vars {
        self.args().enumerate().fold(0, |set, (slot, var)| set | (vars >> var & 1) << slot)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub head: usize,
    pub literals: SmallVec<[Literal; 5]>,
    /// The type of each variable.
    pub types: SmallVec<[TypeId; 8]>,
}

impl Body {
    pub fn empty(language: &Language, head: usize) -> Self {
        Self { head, literals: SmallVec::new(), types: language.heads[head].types[..].into() }
    }

    /// The literals of the clause, its head included.
    pub fn size(&self) -> usize {
        1 + self.literals.len()
    }

    pub fn head_vars(&self, language: &Language) -> Vars {
        first(language.heads[self.head].types.len())
    }

    /// The variables that the literals mention, and those that they mention only once.
    pub fn mentions(literals: impl Iterator<Item = Literal>) -> (Vars, Vars) {
        let (mut seen, mut again) = (0, 0);
        for literal in literals {
            for var in literal.args() {
                again |= seen & 1 << var;
                seen |= 1 << var;
            }
        }
        (seen, seen & !again)
    }

    /// The locals that occur only once.
    pub fn singletons(&self, language: &Language) -> usize {
        let once = Self::mentions(self.literals.iter().copied()).1;
        (once & !self.head_vars(language)).count_ones() as usize
    }

    pub fn with(&self, language: &Language, literal: Literal) -> Self {
        let mut body = self.clone();
        let types = literal.args().zip(&language.body[literal.template()].types);
        body.types.extend(types.filter(|(var, _)| *var >= self.types.len()).map(|(_, &id)| id));
        body.literals.push(literal);
        body
    }

    /// Adds the literals of `other`, which shares only the head's variables.
    pub fn append(&mut self, language: &Language, other: &Self) {
        let shared = language.heads[self.head].types.len();
        let shift = (self.types.len() - shared) as u8;
        self.types.extend_from_slice(&other.types[shared..]);
        self.literals.extend(other.literals.iter().map(|literal| Literal {
            slots: literal.slots.map(|var| if var as usize >= shared { var + shift } else { var }),
            ..*literal
        }));
    }

    /// The literals that no chain of shared variables links to an input of the head.
    pub fn unlinked(&self, language: &Language) -> Self {
        let (mut linked, mut rest) = (language.heads[self.head].inputs, self.clone());
        while let Some(place) = rest.literals.iter().position(|own| own.vars() & linked != 0) {
            linked |= rest.literals.remove(place).vars();
        }
        rest
    }

    /// Whether there is exactly one variable of each type that asks for it.
    pub fn has_single_types(&self, language: &Language) -> bool {
        let count = |id| self.types.iter().filter(|&own| own == id).count();
        language.single_types.iter().all(|id| count(id) == 1)
    }

    /// Every literal that may come next, with its inputs among `usable`.
    pub fn candidates(&self, language: &Language, usable: Vars, found: &mut Vec<Literal>) {
        found.clear();
        for (number, template) in (0..).zip(&language.body) {
            let len = template.types.len() as u8;
            let literal = Literal { template: number, len, slots: [0; MAX_SLOTS] };
            Filler { language, body: self, template, usable, found }.fill(literal, 0, 0, 0);
        }
    }

    /// A hash of the clause with `last` added, the same for any order of literals or of locals.
    ///
    /// Each local is coloured by the literals that hold it, three times over.
    pub fn fingerprint(&self, language: &Language, last: Literal) -> u64 {
        let shared = language.heads[self.head].types.len();
        let start: [u64; MAX_VARS] =
            std::array::from_fn(|var| if var < shared { var as u64 + 1 } else { 0 });
        let (mut colours, mut total) = (start, 0u64);
        for _ in 0..3 {
            let mut next = start;
            total = self.head as u64;
            for literal in self.literals.iter().chain([&last]) {
                let seed = mix(u64::from(literal.template) + 1);
                let hash = literal.args().fold(seed, |hash, var| mix(hash ^ colours[var]));
                total = total.wrapping_add(hash);
                for (slot, var) in (1..).zip(literal.args()).filter(|&(_, var)| var >= shared) {
                    next[var] = next[var].wrapping_add(hash.rotate_left(7 * slot));
                }
            }
            colours = next;
        }
        total
    }

    pub fn to_rule(&self, language: &Language) -> Rule {
        let spell = |literal: &Literal| {
            let term = &language.body[literal.template()].term;
            term.substitute(language.terms(), |slot| Term::Var(literal.arg(slot as usize) as u32))
        };
        let head = language.heads[self.head].term.clone();
        let clause = Clause { head, body: self.literals.iter().map(spell).collect() };
        Rule { clause, types: self.types.to_vec() }
    }
}

#[inline]
fn mix(value: u64) -> u64 {
    let product = u128::from(value ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

/// Fills the slots of one template in every way.
struct Filler<'a> {
    language: &'a Language<'a>,
    body: &'a Body,
    template: &'a Template,
    usable: Vars,
    found: &'a mut Vec<Literal>,
}

impl Filler<'_> {
    fn fill(&mut self, mut literal: Literal, slot: usize, taken: Vars, fresh: usize) {
        let Self { language, body, template, usable, .. } = *self;
        let Some(&wanted) = template.types.get(slot) else {
            if !body.literals.contains(&literal) {
                self.found.push(literal);
            }
            return;
        };
        let is_input = has(template.inputs, slot);
        // Popper never puts one variable in two slots, but Aleph does, as in `plus(A, A, B)`.
        let barred = if is_input && language.task.popper.is_none() { 0 } else { taken };
        let allowed = !barred & if is_input { usable } else { !0 };
        let twin = (0..slot).rev().find(|&earlier| {
            let alike = has(template.inputs, earlier) && template.types[earlier] == wanted;
            template.commutative && is_input && alike
        });
        for var in twin.map_or(0, |twin| literal.arg(twin))..body.types.len() {
            if has(allowed, var) && language.fits(body.types[var], wanted) {
                literal.slots[slot] = var as u8;
                self.fill(literal, slot + 1, taken | 1 << var, fresh);
            }
        }
        let var = body.types.len() + fresh;
        let is_taken = language.single_types.contains(&wanted) && body.types.contains(&wanted);
        if !is_input && var < language.max_vars && !is_taken {
            literal.slots[slot] = var as u8;
            self.fill(literal, slot + 1, taken, fresh + 1);
        }
    }
}
