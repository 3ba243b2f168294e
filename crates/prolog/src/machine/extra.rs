//! Code that is laid over a shared program: one machine's extra clauses.

use rustc_hash::FxHashMap;

use crate::code::{Callee, Code, Instruction, Resolve, Segment, Selector};
use crate::library::{Builtin, Purpose};
use crate::{Clause, Definition, Functor, Program, Term};

/// The predicates that extra clauses define or extend. Their numbers follow the program's.
pub(super) struct Extra {
    code: Code,
    numbers: FxHashMap<Functor, u32>,
    selectors: Vec<Selector>,
}

impl Default for Extra {
    fn default() -> Self {
        let (numbers, selectors) = Default::default();
        Self { code: Code::new(Segment::Extra), numbers, selectors }
    }
}

/// Names that the extra clauses define, before those of the program.
struct Shadowed<'a>(&'a Program, &'a FxHashMap<Functor, u32>);

impl Resolve for Shadowed<'_> {
    fn builtin(&self, functor: Functor) -> Option<(Builtin, Purpose)> {
        self.0.builtin(functor).filter(|_| !self.1.contains_key(&functor))
    }

    fn callee(&self, functor: Functor) -> Callee {
        let number = self.1.get(&functor).copied().or_else(|| self.0.number(functor));
        number.map_or(Callee::Named(functor), Callee::Exact)
    }
}

impl Extra {
    pub fn new(program: &Program, clauses: &[Clause]) -> Self {
        let (terms, first, mut extra) =
            (program.terms(), program.predicates.len(), Self::default());
        let named = || clauses.iter().filter_map(|c| Some((c.head.functor(terms)?, c)));
        for (functor, _) in named() {
            if !extra.numbers.contains_key(&functor) {
                extra.numbers.insert(functor, (first + extra.selectors.len()) as u32);
                let selector = extra.inherited(program, functor);
                extra.selectors.push(selector);
            }
        }
        for (functor, clause) in named() {
            let selector = &mut extra.selectors[extra.numbers[&functor] as usize - first];
            extra.code.add(terms, &Shadowed(program, &extra.numbers), clause, selector);
        }
        extra.selectors.iter_mut().for_each(Selector::finish);
        extra
    }

    /// The program's own clauses for `functor`. A table of facts is one clause that calls it.
    fn inherited(&mut self, program: &Program, functor: Functor) -> Selector {
        let (terms, mut selector) = (program.terms(), Selector::default());
        match program.definition(functor) {
            Definition::Rules(rules) => selector = rules.selector.clone(),
            Definition::Facts(facts) if !facts.is_empty() => {
                let head = Term::compound(terms, functor.name, (0..functor.arity).map(Term::Var));
                let clause = Clause { body: vec![head.clone()], head };
                let resolve = Shadowed(program, &FxHashMap::default());
                self.code.add(terms, &resolve, &clause, &mut selector);
            }
            _ => {}
        }
        selector
    }
}

/// All the code that one search can reach.
pub(super) struct Layers<'p, 'a> {
    pub program: &'p Program,
    extra: &'a Extra,
    /// One for each value of an address's top two bits, so that indexing needs no check.
    pub segments: [&'a [Instruction]; 4],
}

impl<'p: 'a, 'a> Layers<'p, 'a> {
    #[inline]
    pub fn new(program: &'p Program, extra: &'a Extra) -> Self {
        let [library, own, added] =
            [&program.library_code, &program.code, &extra.code].map(|code| &code.instructions[..]);
        Self { program, extra, segments: [library, own, added, &[]] }
    }

    pub fn has_extra_clauses(&self) -> bool {
        !self.extra.numbers.is_empty()
    }

    /// The number of the predicate to call, or the name that nothing defines.
    #[inline(always)]
    pub fn resolve(&self, callee: Callee) -> Result<u32, Functor> {
        match callee {
            Callee::Exact(number) => Ok(number),
            Callee::Defined(number) if !self.has_extra_clauses() => Ok(number),
            Callee::Defined(number) => self.named(self.program.predicates[number as usize].functor),
            Callee::Named(functor) => self.named(functor),
        }
    }

    #[inline(always)]
    pub fn named(&self, functor: Functor) -> Result<u32, Functor> {
        let extra = self.extra.numbers.get(&functor).copied();
        extra.or_else(|| self.program.number(functor)).ok_or(functor)
    }

    /// The clauses of a predicate that is not the program's.
    #[inline]
    pub fn extra_selector(&self, number: u32) -> &'a Selector {
        &self.extra.selectors[number as usize - self.program.predicates.len()]
    }
}
