//! A clause's variables into slots, and its terms into instructions that match or build them.

use super::{Address, Callee, Instruction, Operand, Segment, Selector, Slot};
use crate::library::{Builtin, Purpose};
use crate::memory::Cell;
use crate::{Clause, Functor, Term, Terms, Value};

/// What the compiler must know of the predicates that a clause calls.
pub(crate) trait Resolve {
    /// The built-in that `functor` means here, unless it means a predicate with clauses.
    fn builtin(&self, functor: Functor) -> Option<(Builtin, Purpose)>;
    fn callee(&self, functor: Functor) -> Callee;
}

/// The instructions of one segment.
pub(crate) struct Code {
    segment: Segment,
    pub instructions: Vec<Instruction>,
}

impl Code {
    pub fn new(segment: Segment) -> Self {
        let shared = [Instruction::Yield, Instruction::Fail, Instruction::Proceed];
        let instructions = if segment == Segment::Library { shared.into() } else { Vec::new() };
        Self { segment, instructions }
    }

    pub fn end(&self) -> Address {
        Address::new(self.segment, self.instructions.len())
    }

    /// Compiles one clause, and adds it to those that `selector` chooses among.
    pub fn add(
        &mut self,
        terms: &Terms,
        resolve: &dyn Resolve,
        clause: &Clause,
        selector: &mut Selector,
    ) {
        let (start, params) = (self.end(), clause.head.args(terms));
        let (head, body) = (clause.head.functor(terms), &clause.body);
        let mut compiler = Compiler { head, ..Compiler::new(self, terms, resolve, &params, body) };
        for (slot, param) in (0..).zip(&params) {
            compiler.match_term(slot, param);
            compiler.free_temporaries();
        }
        compiler.clause_body(body);
        selector.add(terms, &params, start, compiler.frame_size);
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Variable {
    pub slot: Slot,
    pub occurrences: usize,
    /// Whether its slot has been filled, on the path being compiled.
    pub is_set: bool,
}

pub(super) struct Compiler<'a> {
    pub code: &'a mut Code,
    pub terms: &'a Terms,
    pub resolve: &'a dyn Resolve,
    /// The predicate that the clause belongs to; none for a query.
    pub head: Option<Functor>,
    pub variables: Vec<Variable>,
    /// The variables that are set, in order, so that a branch can be undone.
    pub set_order: Vec<u32>,
    /// Slots from here up hold the parts of a term, and only until its goal is called.
    first_temporary: Slot,
    next_slot: Slot,
    frame_size: Slot,
}

impl<'a> Compiler<'a> {
    fn new(
        code: &'a mut Code,
        terms: &'a Terms,
        resolve: &'a dyn Resolve,
        params: &[Term],
        body: &[Term],
    ) -> Self {
        let mut variables: Vec<Variable> = Vec::new();
        let mut next_slot = params.len() as Slot;
        for (position, term) in (0..).zip(params.iter().chain(body)) {
            let is_param = matches!(term, Term::Var(_)) && (position as usize) < params.len();
            for var in term.vars().map(|var| var as usize) {
                variables.resize(variables.len().max(var + 1), Variable::default());
                if variables[var].occurrences == 0 {
                    variables[var].slot = if is_param { position } else { next_slot };
                    next_slot += Slot::from(!is_param);
                }
                variables[var].occurrences += 1;
            }
        }
        let (set_order, first_temporary, frame_size) = (Vec::new(), next_slot, next_slot);
        Self {
            code,
            terms,
            resolve,
            head: None,
            variables,
            set_order,
            first_temporary,
            next_slot,
            frame_size,
        }
    }

    /// Adds an instruction, and returns its offset.
    pub fn emit(&mut self, instruction: Instruction) -> usize {
        self.code.instructions.push(instruction);
        self.code.instructions.len() - 1
    }

    /// Makes sure that the frame has `count` slots, and that no later temporary is among them.
    pub fn reserve(&mut self, count: Slot) {
        self.next_slot = self.next_slot.max(count);
        self.frame_size = self.frame_size.max(count);
    }

    pub fn temporary(&mut self) -> Slot {
        self.reserve(self.next_slot + 1);
        self.next_slot - 1
    }

    pub fn free_temporaries(&mut self) {
        self.next_slot = self.first_temporary;
    }

    /// A slot that lasts to the end of the clause.
    pub fn lasting_slot(&mut self) -> Slot {
        let slot = self.temporary();
        self.first_temporary = self.next_slot;
        slot
    }

    /// The slot of `term`, if it is a variable that is set.
    pub fn slot_of(&self, term: &Term) -> Option<Slot> {
        let Term::Var(var) = *term else { return None };
        let Variable { slot, is_set, .. } = self.variables[var as usize];
        is_set.then_some(slot)
    }

    /// The operand for a variable or a ground term. Operands must run in the order they are made.
    pub fn simple(&mut self, term: &Term) -> Option<Operand> {
        Some(match *term {
            Term::Var(var) => {
                let variable = &mut self.variables[var as usize];
                if std::mem::replace(&mut variable.is_set, true) {
                    return Some(Operand::Slot(variable.slot));
                }
                self.set_order.push(var);
                Operand::Fresh(variable.slot)
            }
            Term::Ground(id) => Operand::Constant(match self.terms.value(id) {
                Value::Int(int) => Cell::int(int).unwrap_or(Cell::ground(id)),
                _ => Cell::ground(id),
            }),
            Term::Compound(..) => return None,
        })
    }

    /// Unifies `slot` with `term`, from the top down.
    pub fn match_term(&mut self, slot: Slot, term: &Term) {
        match self.simple(term) {
            Some(Operand::Fresh(same)) if same == slot => {}
            Some(Operand::Fresh(to)) => {
                self.emit(Instruction::Set { slot: to, value: Operand::Slot(slot) });
            }
            Some(operand) => _ = self.emit(Instruction::Unify(Operand::Slot(slot), operand)),
            None => self.match_compound(slot, term),
        }
    }

    fn match_compound(&mut self, slot: Slot, term: &Term) {
        let mut pending = vec![(slot, term)];
        while let Some((slot, Term::Compound(name, parts))) = pending.pop() {
            let header = Cell::header(Functor::new(*name, parts.len()));
            let operands = parts.iter().map(|part| {
                self.simple(part).unwrap_or_else(|| {
                    let temporary = self.temporary();
                    pending.push((temporary, part));
                    Operand::Fresh(temporary)
                })
            });
            let args: Box<[Operand]> = operands.collect();
            self.emit(match *args {
                [Operand::Fresh(first), Operand::Fresh(second)] => {
                    Instruction::SplitPair { slot, header, first, second }
                }
                [Operand::Slot(first), Operand::Fresh(second)] => {
                    Instruction::ExtendPair { slot, header, first, second }
                }
                [first, second] => Instruction::MatchPair { slot, header, args: [first, second] },
                _ => Instruction::Match { slot, header, args },
            });
        }
    }

    /// The operands for `terms`, after instructions that build the compound ones, innermost first.
    pub fn operands(&mut self, terms: &[Term]) -> Box<[Operand]> {
        let compounds = terms.iter().flat_map(Term::subterms).filter_map(|term| match term {
            Term::Compound(name, parts) => Some((*name, parts)),
            _ => None,
        });
        // In reverse, a term's parts come before it, and its first part is built last.
        let mut built = Vec::new();
        for (name, parts) in compounds.collect::<Vec<_>>().into_iter().rev() {
            let header = Cell::header(Functor::new(name, parts.len()));
            let (args, slot) = (self.gather(parts, &mut built), self.temporary());
            self.emit(Instruction::Build { slot, header, args });
            built.push(Operand::Slot(slot));
        }
        self.gather(terms, &mut built)
    }

    fn gather(&mut self, parts: &[Term], built: &mut Vec<Operand>) -> Box<[Operand]> {
        parts.iter().filter_map(|part| self.simple(part).or_else(|| built.pop())).collect()
    }
}
