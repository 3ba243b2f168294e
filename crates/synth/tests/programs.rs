//! Tasks whose smallest program is known.

use inducta_base::{Control, Verdict, bits, seeded};
use inducta_prolog::{Writer, parse_term};
use inducta_synth::{Interpreter, Options, Synthesis, learn};
use inducta_task::{ReadOptions, Task};
use itertools::Itertools;
use rand::RngExt;

struct Learned {
    task: Task,
    found: Synthesis,
}

impl Learned {
    fn from(task: Task, options: &Options) -> Self {
        assert_eq!(task.obstacles, []);
        let found = learn(&task, &bits::full(task.examples.len()), options, &Control::default());
        Self { task, found }
    }

    fn clauses(&self) -> Vec<inducta_prolog::Clause> {
        self.found.rules.iter().chain(&self.found.helpers).map(|own| own.clause.clone()).collect()
    }

    fn proves(&self, atom: &str) -> bool {
        let program = &self.task.program;
        let atom = parse_term(atom, program.terms(), program.operators()).unwrap().term;
        let answer = Interpreter::new(program, &self.clauses()).ask(atom.ground().unwrap());
        assert_ne!(answer.verdict, Verdict::Undecided);
        answer.verdict == Verdict::Yes
    }

    /// The literals and the errors, after checking the examples that it claims to prove.
    fn figures(&self) -> (usize, usize) {
        let (writer, mut errors) = (Writer::new(self.task.program.terms()), 0);
        for (index, example) in self.task.examples.iter().enumerate() {
            assert_eq!(self.proves(&writer.ground(example.atom)), self.found.proved[index]);
            errors += usize::from(self.found.proved[index] != example.positive);
        }
        (self.clauses().iter().map(|clause| 1 + clause.body.len()).sum(), errors)
    }
}

fn folder(bias: &str, background: &str, examples: &str) -> Task {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("bias.pl", bias), ("bk.pl", background), ("exs.pl", examples)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    Task::read(folder.path(), &ReadOptions::default()).unwrap()
}

fn popper(bias: &str, background: &str, examples: &str) -> Learned {
    Learned::from(folder(bias, background, examples), &Options::default())
}

/// Boxes of items with four properties. A box is positive if one item has `a` and `b`, or if one
/// has `c` and one has `d`: 4 and 5 literals. The first `flipped` labels are wrong.
fn boxes(count: usize, flipped: usize, seed: u64) -> Task {
    let (mut rng, mut facts, mut examples) = (seeded(seed, 0), String::new(), String::new());
    for number in 0..count {
        let items: [[bool; 4]; 3] = [(); 3].map(|()| [(); 4].map(|()| rng.random_bool(0.25)));
        for (item, has) in items.iter().enumerate() {
            facts += &format!("holds(b{number}, i{number}_{item}).\n");
            for property in (0..4).filter(|&own| has[own]) {
                facts += &format!("{}(i{number}_{item}).\n", ["a", "b", "c", "d"][property]);
            }
        }
        let any = |property: usize| items.iter().any(|has| has[property]);
        let positive = items.iter().any(|has| has[0] && has[1]) || any(2) && any(3);
        let label = if positive != (number < flipped) { "pos" } else { "neg" };
        examples += &format!("{label}(f(b{number})).\n");
    }
    let bias = "head_pred(f,1). body_pred(holds,2). type(f,(box,)). type(holds,(box,item)).
        has(a). has(b). has(c). has(d). body_pred(P,1) :- has(P). type(P,(item,)) :- has(P).
        max_vars(3). max_body(4).";
    folder(bias, &facts, &examples)
}

#[test]
fn a_planted_program_is_recovered_from_all_the_examples_or_a_sample() {
    for (seed, count) in [(1, 150), (2, 200), (3, 300), (4, 2000)] {
        assert_eq!(Learned::from(boxes(count, 0, seed), &Options::default()).figures(), (9, 0));
    }
}

/// With every combination of properties among the examples, the smallest program has a clause for
/// each least combination that is positive.
#[test]
fn the_program_is_as_small_as_enumeration_says() {
    let bias = (0..5).map(|bit| format!("body_pred(p{bit},1).")).join(" ") + " head_pred(f,1).";
    let facts = (0..5).map(|bit| format!("p{bit}(N) :- N >> {bit} /\\ 1 =:= 1.")).join("\n");
    for seed in 0..20 {
        let mut rng = seeded(seed, 1);
        let planted: [usize; 5] = [(); 5].map(|()| rng.random_range(1..32));
        let holds = |set: usize| planted.iter().any(|clause| clause & !set == 0);
        let is_least = |&set: &usize| (0..set).all(|less| less & !set != 0 || !holds(less));
        let least = (0..32).filter(|&set| holds(set)).filter(is_least);
        let size: usize = least.map(|set| 1 + set.count_ones() as usize).sum();
        let label = |n: usize| format!("{}(f({n})).\n", if holds(n) { "pos" } else { "neg" });
        let learned = popper(&bias, &facts, &(0..256).map(label).collect::<String>());
        assert_eq!(learned.figures(), (size, 0), "{planted:?}");
    }
}

#[test]
fn wrong_labels_are_left_as_errors() {
    assert_eq!(Learned::from(boxes(300, 15, 5), &Options::default()).figures(), (9, 15));
}

#[test]
fn an_example_that_needs_a_clause_of_its_own_is_fitted_and_named() {
    let bias = "head_pred(f,1). body_pred(even,1). body_pred(seven,1).";
    let label = |n: usize| {
        format!("{}(f({n})).\n", if n.is_multiple_of(2) || n == 7 { "pos" } else { "neg" })
    };
    let learned = popper(
        bias,
        "even(N) :- N mod 2 =:= 0. seven(7).",
        &(0..30).map(label).collect::<String>(),
    );
    let writer = Writer::new(learned.task.program.terms());
    assert_eq!(learned.figures(), (4, 0));
    assert_eq!(learned.found.suspects.iter().map(|&atom| writer.ground(atom)).join(" "), "f(7)");
}

#[test]
fn limits_hold_for_the_whole_program() {
    let one =
        Learned::from(boxes(200, 0, 6), &Options { max_rules: Some(1), ..Options::default() });
    assert_eq!(one.found.rules.len(), 1);
    let options = Options { max_conditions: Some(3), ..Options::default() };
    let short = Learned::from(boxes(200, 0, 6), &options).clauses();
    assert!((1..=3).contains(&short.iter().map(|clause| clause.body.len()).sum::<usize>()));
}

const LISTS: &str = "first([X|_], X). rest([_|T], T). nil([]). zero(0).
    add(A, B, C) :- C is A + B. snoc(L, X, M) :- append(L, [X], M).";
const LIST_BIAS: &str = "enable_recursion. max_vars(5). max_body(4). head_pred(f,2).
    body_pred(first,2). type(first,(list,int)). direction(first,(in,out)).
    body_pred(rest,2). type(rest,(list,list)). direction(rest,(in,out)).
    body_pred(nil,1). type(nil,(list,)). direction(nil,(out,)).
    body_pred(zero,1). type(zero,(int,)). direction(zero,(out,)).
    body_pred(add,3). type(add,(int,int,int)). direction(add,(in,in,out)).
    body_pred(snoc,3). type(snoc,(list,int,list)). direction(snoc,(in,in,out)).";

#[test]
fn a_sum_is_learned_from_positives_alone_with_or_without_a_direction_for_the_head() {
    for direction in ["direction(f,(in,out)).", ""] {
        let bias = format!("{LIST_BIAS} type(f,(list,int)). {direction}");
        let examples =
            "pos(f([4,1],5)). pos(f([2,9,3],14)). pos(f([7,7,1,6,20],41)). pos(f([3],3)).";
        let sum = popper(&bias, LISTS, examples);
        assert_eq!(sum.figures(), (8, 0), "{direction}");
        assert!(sum.proves("f([10,20,30,1,2,3],66)") && !sum.proves("f([10,20],10)"));
    }
}

#[test]
fn a_recursive_program_tolerates_noise() {
    let mut rng = seeded(7, 0);
    let example = |number: usize| {
        let list = (0..2 + number % 5).map(|_| rng.random_range(0..1000)).collect_vec();
        let mut output = list.iter().rev().copied().collect_vec();
        output.rotate_left(number % 2);
        format!(
            "{}(f({list:?}, {output:?})).\n",
            ["pos", "neg"][(number + usize::from(number >= 37)) % 2]
        )
    };
    let bias = format!("{LIST_BIAS} type(f,(list,list)). direction(f,(in,out)).");
    let reverse = popper(&bias, LISTS, &(0..40).map(example).collect::<String>());
    assert_eq!(reverse.figures(), (8, 3));
    assert!(reverse.proves("f([1,2,3,4,5,6,7,8],[8,7,6,5,4,3,2,1])"));
}

#[test]
fn a_recursion_that_would_loop_is_refused() {
    let bias =
        "enable_recursion. max_vars(3). max_body(3). head_pred(reaches,2). body_pred(link,2).";
    let links = "link(a,b). link(b,c). link(c,d). link(d,e). link(e,f). link(x,y).";
    let examples = "pos(reaches(a,b)). pos(reaches(a,f)). pos(reaches(b,e)). pos(reaches(c,e)).
        pos(reaches(b,f)). neg(reaches(a,y)). neg(reaches(e,b)). neg(reaches(x,b)).";
    assert_eq!(popper(bias, links, examples).figures(), (5, 0));
    // `figures` fails on any proof that does not end.
    let cyclic = popper(bias, &format!("{links} link(f,a). link(y,x)."), examples);
    assert!(cyclic.figures().1 > 0);
}

#[test]
fn a_helper_is_invented_only_when_the_bias_asks() {
    let bias = "max_vars(3). head_pred(two_stops,2). body_pred(bus,2). body_pred(tram,2).";
    let lines = "bus(a,b). bus(b,c). tram(c,d). tram(d,e). bus(e,f). tram(f,g).";
    let examples = "pos(two_stops(a,c)). pos(two_stops(b,d)). pos(two_stops(c,e)). pos(two_stops(d,f)).
        neg(two_stops(A,B)) :- member(A,[a,b,c,d]), member(B,[a,b,c,d,e,f,g]), \\+ pos(two_stops(A,B)).";
    let helped = popper(&format!("{bias} enable_pi."), lines, examples);
    assert_eq!((helped.figures(), helped.found.helpers.len()), ((7, 0), 2));
    assert_eq!(popper(bias, lines, examples).found.helpers, []);
}

#[test]
fn modes_with_structures_and_a_given_base_case_with_a_cut() {
    let factorial = ":- modeh(1, fact(+n,-n)). :- modeb(1, less(+n,-n)). :- modeb(1, fact(+n,-n)).
        :- modeb(1, times(+n,+n,-n), commutative).
        less(A, B) :- B is A - 1. times(A, B, C) :- C is A * B. fact(0, 1) :- !.
        example(fact(4,24), 1). example(fact(5,120), 1).";
    let learned = Learned::from(Task::from_text(factorial).unwrap(), &Options::default());
    assert_eq!(learned.figures(), (4, 0));
    assert!(learned.proves("fact(8,40320)"));

    let length =
        ":- modeh(1, len([+x|+list],-n)). :- modeh(1, len([],#n)). :- modeb(1, len(+list,-n)).
        :- modeb(1, succ(+n,-n)). example(len([a,b],2), 1). example(len([a,b,c,d],4), 1).
        example(len([a],2), -1).";
    let learned = Learned::from(Task::from_text(length).unwrap(), &Options::default());
    assert_eq!(learned.figures(), (4, 0));
    assert!(learned.proves("len([q,q,q],3)") && learned.proves("len([],0)"));
}
