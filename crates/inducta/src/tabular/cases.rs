//! Mistle's reasoning about blanks as further rules, for a language that cannot search.
//!
//! With `a and b` and `not a and c` as rules, a row with `b`, `c` and a blank `a` is caught either
//! way, so `b and c` is a rule too. This is Tison's method for prime implicants, taken a column at a
//! time: a row knows all of a column's variables or none, so only the consensus terms that are wholly
//! free of the column are kept. Once a column is done, its tests are read as a real value would meet
//! them, which drops the impossible terms and lets `x > 1` absorb `x > 2`.

use inducta_base::Budget;
use inducta_cnf::Lit;
use inducta_table::Test;
use itertools::Itertools;

use super::compiled::Compiled;
use super::satisfiability::Formula;
use super::saved::{TableTheory, Term};

/// The most terms at any time, and the most pairs of terms to compare.
const MOST_TERMS: usize = 20_000;
const MOST_STEPS: u64 = 400_000_000;

/// The rules that, tried after a theory's own, catch exactly the rows that it catches by cases.
/// `None` if there are too many to find.
pub(super) fn further_rules(theory: &TableTheory) -> Option<Vec<Vec<Term>>> {
    let formula = Compiled::of(theory).formula;
    let Some(formula) = formula.filter(|formula| formula.two_sided().next().is_some()) else {
        return Some(Vec::new());
    };
    let mut search = Search { formula: &formula, budget: Budget::new(MOST_STEPS) };
    let mut cubes = search.unfolded()?;
    for column in formula.variables.iter().map(|variable| variable.column).dedup() {
        cubes = search.allow_blank(cubes, column)?;
    }
    let rule = |cube: &Cube| {
        let is_implied = |&literal: &Lit| {
            cube.literals.iter().any(|&other| other != literal && search.implies(other, literal))
        };
        let term = |&literal: &Lit| Term::Test {
            column: theory.columns[search.column(literal)].name.clone(),
            test: search.test(literal).clone(),
        };
        cube.literals.iter().filter(|literal| !is_implied(literal)).map(term).collect_vec()
    };
    Some(cubes.iter().filter(|cube| cube.derived).map(rule).sorted_by_key(Vec::len).collect())
}

/// A conjunction of literals.
#[derive(Clone)]
struct Cube {
    /// Sorted, with no variable twice.
    literals: Vec<Lit>,
    /// A bit for each literal, to rule out most subsets at once.
    signature: u128,
    /// Whether it comes from cases, and not from one of the theory's rules.
    derived: bool,
}

impl Cube {
    /// The conjunction, unless it contradicts itself.
    fn new(literals: impl Iterator<Item = Lit>, derived: bool) -> Option<Self> {
        let literals = literals.sorted_unstable().dedup().collect_vec();
        let bit = |literal: &Lit| 1 << ((2 * literal.var() + usize::from(literal.value())) % 128);
        let signature = literals.iter().map(bit).fold(0, |all, bit: u128| all | bit);
        let consistent = literals.windows(2).all(|pair| pair[0].var() != pair[1].var());
        consistent.then_some(Self { literals, signature, derived })
    }

    fn has(&self, literal: Lit) -> bool {
        self.literals.binary_search(&literal).is_ok()
    }

    fn absorbs(&self, other: &Self) -> bool {
        self.signature & !other.signature == 0 && self.literals.iter().all(|&own| other.has(own))
    }
}

struct Search<'a> {
    formula: &'a Formula,
    budget: Budget,
}

impl Search<'_> {
    fn column(&self, literal: Lit) -> usize {
        self.formula.variables[literal.var()].column
    }

    fn test(&self, literal: Lit) -> &Test {
        &self.formula.variables[literal.var()].tests[usize::from(literal.value())]
    }

    /// Whether every value that meets the first literal meets the second.
    fn implies(&self, first: Lit, second: Lit) -> bool {
        self.column(first) == self.column(second)
            && match (self.test(first), self.test(second)) {
                (Test::Above(a), Test::Above(b)) => a >= b,
                (Test::AtMost(a), Test::AtMost(b)) => a <= b,
                (Test::OneOf(a), Test::NoneOf(b)) => a != b,
                _ => first == second,
            }
    }

    /// The rules, with each invented predicate replaced by each of its alternatives.
    fn unfolded(&mut self) -> Option<Vec<Cube>> {
        let (cnf, variables) = (&self.formula.cnf, self.formula.variables.len());
        let mut defined = vec![Vec::new(); cnf.invented()];
        for definition in cnf.definitions() {
            defined[definition.variable - variables] =
                self.unfold(&definition.alternatives, &defined)?;
        }
        self.unfold(&cnf.rules().into_iter().map(|rule| rule.conditions).collect_vec(), &defined)
    }

    fn unfold(&mut self, bodies: &[Vec<Lit>], defined: &[Vec<Cube>]) -> Option<Vec<Cube>> {
        let (mut all, variables) = (Vec::new(), self.formula.variables.len());
        for body in bodies {
            let (plain, invented): (Vec<Lit>, Vec<Lit>) =
                body.iter().partition(|literal| literal.var() < variables);
            let mut cubes = Cube::new(plain.into_iter(), false).into_iter().collect_vec();
            for literal in invented {
                cubes = self.product(&cubes, &defined[literal.var() - variables], None)?;
            }
            all.extend(cubes);
            (all.len() <= MOST_TERMS).then_some(())?;
        }
        Some(all)
    }

    /// Each pair's conjunction or, with a variable to leave out, its consensus.
    fn product(&mut self, left: &[Cube], right: &[Cube], over: Option<usize>) -> Option<Vec<Cube>> {
        /// Joining two cubes costs about as much as comparing so many pairs.
        const JOINING: usize = 200;
        self.spend(left.len() * right.len() * JOINING)?;
        let join = |(a, b): (&Cube, &Cube)| {
            let both = a.literals.iter().merge(&b.literals).copied();
            Cube::new(both.filter(|literal| Some(literal.var()) != over), over.is_some())
        };
        self.minimal(left.iter().cartesian_product(right).filter_map(join).collect())
    }

    /// Adds the cubes that hold however a blank in `column` is filled.
    fn allow_blank(&mut self, cubes: Vec<Cube>, column: usize) -> Option<Vec<Cube>> {
        let variables = self.formula.variables.iter().positions(|own| own.column == column);
        let literals = variables.flat_map(|var| [false, true].map(|value| Lit::new(var, value)));
        let literals = literals.collect_vec();
        let mut if_blank = cubes.clone();
        for &literal in literals.iter().filter(|literal| literal.value()) {
            let (with, rest): (Vec<_>, Vec<_>) =
                if_blank.into_iter().partition(|cube| cube.has(literal));
            let (against, free): (Vec<_>, Vec<_>) =
                rest.into_iter().partition(|cube| cube.has(!literal));
            if_blank = free;
            if_blank.extend(self.product(&with, &against, Some(literal.var()))?);
        }
        let tests_column = |cube: &&Cube| cube.literals.iter().any(|&it| self.column(it) == column);
        let with_consequences = |cube: &Cube| {
            let follows = |&other: &Lit| cube.literals.iter().any(|&it| self.implies(it, other));
            let consequences = literals.iter().copied().filter(follows);
            Cube::new(cube.literals.iter().copied().chain(consequences), cube.derived)
        };
        if_blank.extend(cubes.iter().filter(tests_column).filter_map(with_consequences));
        self.minimal(if_blank)
    }

    /// The cubes that no other absorbs. Of two equal ones, the theory's own stays.
    fn minimal(&mut self, mut cubes: Vec<Cube>) -> Option<Vec<Cube>> {
        cubes.sort_by_key(|cube| (cube.literals.len(), cube.derived));
        let mut kept: Vec<Cube> = Vec::new();
        for cube in cubes {
            let absorber = kept.iter().position(|shorter| shorter.absorbs(&cube));
            self.spend(absorber.unwrap_or(kept.len()))?;
            kept.extend(absorber.is_none().then_some(cube));
            (kept.len() <= MOST_TERMS).then_some(())?;
        }
        Some(kept)
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.budget.spend(steps as u64).ok()
    }
}
