//! A clause's goals into instructions. Control constructs become jumps and choice points, and a
//! condition that only tests becomes a plain jump.

use rustc_hash::FxHashMap;

use super::compiler::Compiler;
use super::{Address, Callee, Instruction, Operand, Slot};
use crate::library::Purpose;
use crate::{Functor, Term, atom};

/// Control constructs nested deeper than this are interpreted, which bounds the recursion here.
const MAX_DEPTH: usize = 64;

/// Where a goal stands.
#[derive(Clone, Copy)]
struct Context {
    /// Whether the clause ends with it.
    is_last: bool,
    /// The mark that a cut goes back to, within a condition.
    cut_to: Option<Slot>,
    depth: usize,
}

/// `( condition -> then ; otherwise )` and its relatives.
struct Choice {
    /// The condition, and whether only its first solution counts.
    condition: Option<(Term, bool)>,
    then: Term,
    otherwise: Term,
}

impl Compiler<'_> {
    pub(super) fn clause_body(&mut self, goals: &[Term]) {
        let goals: Vec<Term> = goals.iter().flat_map(|goal| goal.conjuncts(self.terms)).collect();
        self.goals(&goals, Context { is_last: true, cut_to: None, depth: 0 });
    }

    fn conjunction(&mut self, term: &Term, context: Context) {
        self.goals(&term.conjuncts(self.terms), context);
    }

    fn goals(&mut self, goals: &[Term], context: Context) {
        let mut has_ended = false;
        for (number, goal) in (1..).zip(goals) {
            let is_last = context.is_last && number == goals.len();
            has_ended = self.goal(goal, Context { is_last, ..context });
            self.free_temporaries();
        }
        if context.is_last && !has_ended {
            self.emit(Instruction::Proceed);
        }
    }

    /// Says whether its instructions end the clause by themselves, if the goal is the last.
    fn goal(&mut self, goal: &Term, context: Context) -> bool {
        let Some(functor) = goal.functor(self.terms) else {
            return self.goal(&Term::compound(self.terms, atom::CALL, [goal.clone()]), context);
        };
        let args = goal.args(self.terms);
        if let Some(choice) = self.as_choice(goal) {
            if context.depth < MAX_DEPTH {
                self.set_shared_variables(goal);
                self.choice(&choice, Context { depth: context.depth + 1, ..context });
            } else {
                self.interpret(goal, context);
            }
            return true;
        }
        match (functor.name, functor.arity) {
            (atom::TRUE, 0) => {}
            (atom::FAIL, 0) => _ = self.emit(Instruction::Fail),
            (atom::CUT, 0) => {
                self.emit(context.cut_to.map_or(Instruction::Cut, Instruction::CutTo));
            }
            _ if self.builtin(functor, &args).is_some() => {}
            _ => {
                let args = self.operands(&args);
                self.call(functor, args, context);
                return true;
            }
        }
        false
    }

    fn call(&mut self, functor: Functor, mut args: Box<[Operand]>, context: Context) {
        let (callee, is_last) = (self.resolve.callee(functor), context.is_last);
        if is_last {
            self.move_out_of_the_way(&mut args);
        }
        if let Callee::Exact(predicate) | Callee::Defined(predicate) = callee
            && is_last
            && self.head == Some(functor)
        {
            let changes = (0..).zip(args.clone()).filter(|&(slot, arg)| arg != Operand::Slot(slot));
            self.emit(Instruction::Recur { predicate, changes: changes.collect() });
        }
        self.emit(Instruction::Call { callee, args, is_last });
    }

    /// Copies the operands that filling the frame's first slots with `args` would spoil.
    fn move_out_of_the_way(&mut self, args: &mut [Operand]) {
        self.reserve(args.len() as Slot);
        for position in 0..args.len() {
            let is_spoiled = match args[position] {
                Operand::Fresh(slot) => (slot as usize) < args.len(),
                Operand::Slot(slot) => {
                    (slot as usize) < position && args[slot as usize] != Operand::Slot(slot)
                }
                Operand::Constant(_) => false,
            };
            if is_spoiled {
                let slot = self.temporary();
                let value = std::mem::replace(&mut args[position], Operand::Slot(slot));
                self.emit(Instruction::Set { slot, value });
            }
        }
    }

    /// Compiles a call to a built-in, if it is one. Returns the offset of its last instruction.
    fn builtin(&mut self, functor: Functor, args: &[Term]) -> Option<usize> {
        let (run, purpose) = self.resolve.builtin(functor)?;
        let otherwise = Address::FAIL;
        let instruction = match (purpose, args) {
            (Purpose::Unify, [left, right]) => {
                let set = |var, term| self.slot_of(var).map(|slot| (slot, term));
                if let Some((slot, term)) = set(left, right).or(set(right, left)) {
                    self.match_term(slot, term);
                    return Some(self.code.instructions.len().saturating_sub(1));
                }
                let sides = self.operands(args);
                Some(Instruction::Unify(sides[0], sides[1]))
            }
            (Purpose::Evaluate, [result, value]) => self.expression(value).and_then(|value| {
                let result = self.simple(result)?;
                Some(Instruction::Evaluate { result, expression: value.into() })
            }),
            (Purpose::Compare(accepts), [left, right]) => {
                let sides = self.expression(left).zip(self.expression(right));
                sides.map(|sides| Instruction::Compare {
                    accepts,
                    sides: Box::new(sides.into()),
                    otherwise,
                })
            }
            _ => None,
        };
        let general = || Instruction::Builtin { run, args: self.operands(args), otherwise };
        let instruction = instruction.unwrap_or_else(general);
        Some(self.emit(instruction))
    }

    fn as_choice(&self, goal: &Term) -> Option<Choice> {
        let conditional = |term: &Term, otherwise: &Term| {
            [atom::ARROW, atom::SOFT_ARROW].into_iter().find_map(|arrow| {
                let [condition, then] = term.args_of(self.terms, arrow)?;
                let condition = Some((condition, arrow == atom::ARROW));
                Some(Choice { condition, then, otherwise: otherwise.clone() })
            })
        };
        let either = |name| goal.args_of(self.terms, name);
        if let Some([then, otherwise]) = either(atom::SEMICOLON).or_else(|| either(atom::BAR)) {
            conditional(&then, &otherwise).or(Some(Choice { condition: None, then, otherwise }))
        } else if let Some([negated]) = goal.args_of(self.terms, atom::NOT_PROVABLE) {
            let (then, otherwise) = (atom::FAIL.into(), atom::TRUE.into());
            Some(Choice { condition: Some((negated, true)), then, otherwise })
        } else {
            conditional(goal, &atom::FAIL.into())
        }
    }

    /// Sets the variables that `construct` shares with the rest of the clause, since only one of
    /// its branches will run.
    fn set_shared_variables(&mut self, construct: &Term) {
        let mut inside: FxHashMap<u32, usize> = FxHashMap::default();
        construct.vars().for_each(|var| *inside.entry(var).or_default() += 1);
        for var in construct.vars() {
            if inside[&var] < self.variables[var as usize].occurrences
                && let Some(value @ Operand::Fresh(slot)) = self.simple(&Term::Var(var))
            {
                self.emit(Instruction::Set { slot, value });
            }
        }
    }

    fn choice(&mut self, choice: &Choice, context: Context) {
        let set_before = self.set_order.len();
        let to_otherwise = match &choice.condition {
            Some((condition, commits)) => self.condition(condition, *commits, context),
            None => vec![self.emit(Instruction::Branch(Address::FAIL))],
        };
        self.conjunction(&choice.then, context);
        let to_end = (!context.is_last).then(|| self.emit(Instruction::Jump(Address::FAIL)));
        self.end_branch(set_before, to_otherwise);
        self.conjunction(&choice.otherwise, context);
        self.end_branch(set_before, to_end);
    }

    /// Forgets the variables that a branch set, and points the jumps at these offsets here.
    fn end_branch(&mut self, set_before: usize, jumps: impl IntoIterator<Item = usize>) {
        for var in self.set_order.drain(set_before..) {
            self.variables[var as usize].is_set = false;
        }
        let here = self.code.end();
        for offset in jumps {
            match &mut self.code.instructions[offset] {
                Instruction::Branch(target)
                | Instruction::Jump(target)
                | Instruction::Compare { otherwise: target, .. }
                | Instruction::Builtin { otherwise: target, .. } => *target = here,
                _ => unreachable!("only jumps are patched"),
            }
        }
    }

    /// Returns the offsets of the instructions that must jump to the other branch.
    fn condition(&mut self, condition: &Term, commits: bool, context: Context) -> Vec<usize> {
        let (terms, goals) = (self.terms, condition.conjuncts(self.terms));
        let only_tests = |goal: &Term| {
            let builtin = goal.functor(terms).and_then(|functor| self.resolve.builtin(functor));
            matches!(builtin, Some((_, Purpose::Test | Purpose::Compare(_))))
        };
        if goals.iter().all(only_tests) {
            let test = |goal: &Term| self.builtin(goal.functor(terms)?, &goal.args(terms));
            return goals.iter().filter_map(test).collect();
        }
        let may_cut = |goal: &Term| *goal == atom::CUT.into() || self.as_choice(goal).is_some();
        let may_cut = goals.iter().any(may_cut);
        let before = self.mark();
        let branch = self.emit(Instruction::Branch(Address::FAIL));
        let cut_to = may_cut.then(|| self.mark());
        self.goals(&goals, Context { is_last: false, cut_to, ..context });
        self.emit(if commits { Instruction::CutTo(before) } else { Instruction::SoftCut(before) });
        vec![branch]
    }

    fn mark(&mut self) -> Slot {
        let slot = self.lasting_slot();
        self.emit(Instruction::Mark(slot));
        slot
    }

    /// Hands a control construct to the library's `'$call'/2`, with where its cuts go back to.
    fn interpret(&mut self, goal: &Term, context: Context) {
        let cut_to = context.cut_to.unwrap_or_else(|| {
            let slot = self.lasting_slot();
            let (run, otherwise) = (crate::library::barrier, Address::FAIL);
            self.emit(Instruction::Builtin { run, args: [Operand::Fresh(slot)].into(), otherwise });
            slot
        });
        let args = [self.operands(std::slice::from_ref(goal))[0], Operand::Slot(cut_to)];
        self.call(Functor::new(self.terms.atom("$call"), 2), args.into(), context);
    }
}
