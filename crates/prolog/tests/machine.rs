//! What the machine promises its callers: limits, faults, extra clauses and shared use.

use inducta_base::{Budget, Verdict};
use inducta_prolog::{Clause, Definition, Functor, Machine, Program, Term, Writer, parse_term};

fn term(program: &Program, text: &str) -> Term {
    parse_term(text, program.terms(), program.operators()).unwrap().term
}

/// The first variable's value in each solution, and `?` if the budget runs out.
fn answers(machine: &mut Machine<'_>, goal: &str) -> String {
    let (program, mut found) = (machine.program(), Vec::new());
    let outcome = machine.solve(&term(program, goal), &[], &mut Budget::new(5_000_000), |s| {
        let value = s.term(0);
        found.extend(s.is_whole().then(|| Writer::new(program.terms()).term(&value)));
        true
    });
    found.extend(outcome.err().map(|_| "?".into()));
    found.join(" ")
}

fn ask(text: &str, goal: &str) -> String {
    answers(&mut Machine::new(&Program::from_text(text).unwrap()), goal)
}

fn faults(program: &Program) -> Vec<String> {
    program.faults().iter().map(ToString::to_string).collect()
}

#[test]
fn a_goal_built_at_run_time_goes_on_rightly_after_a_cut() {
    assert_eq!(ask("", "call((member(X, [1, 2]), !, (X = 2 -> true ; fail)))"), "");
    assert_eq!(ask("", "call((member(X, [1, 2]), !, (true ; true), true))"), "1 1");
}

#[test]
fn what_would_never_end_ends_at_a_limit() {
    let text = "spin :- spin. left(X) :- left(Y), X = f(Y). grow(X) :- grow([X|X]).
                double(X) :- atom_concat(X, X, Y), double(Y). nest :- findall(_, nest, _).
                guarded :- catch(guarded, _, guarded). nat(0). nat(N) :- nat(M), N is M + 1.
                shared(0, _) :- !. shared(N, f(X, X)) :- M is N - 1, shared(M, X).";
    let program = Program::from_text(text).unwrap();
    let mut machine = Machine::new(&program);
    machine.set_memory_limit(16 << 20);
    for goal in [
        "spin",
        "left(_)",
        "grow(a)",
        "double(a)",
        "nest",
        "guarded",
        "nat(N), N < 0",
        "repeat, fail",
        "findall(X, between(1, inf, X), _)",
        "length(_, 1000000000000)",
        "functor(_, f, 1000000000000)",
        "shared(100, X), X = Y, Y == X, copy_term(X, _)",
        "X = f(X)",
        "X = f(X), Y = f(Y), X = Y",
        "X = f(X, a), Y = f(Y, a), X == Y",
        "X = f(X), ground(X)",
        "X = f(X), copy_term(X, _)",
        "X = [a|X], length(X, _)",
        "X = [a|X], memberchk(b, X)",
        "X = X + 1, _ is X",
        "X = (true, X), X",
        "X = call(X), X",
        "X = m:X, X",
    ] {
        assert_eq!(answers(&mut machine, goal), "?", "{goal}");
        assert_eq!(answers(&mut machine, "member(X, [a, b])"), "a b");
    }
}

#[test]
fn returning_through_frames_is_paid_for() {
    let program = Program::from_text("nat(0). nat(N) :- nat(M), N is M + 1.").unwrap();
    let (goal, mut budget) = (term(&program, "nat(N), N >= 1000"), Budget::new(400_000));
    assert_eq!(Machine::new(&program).holds(&goal, &[], &mut budget), Verdict::Undecided);
}

#[test]
fn deep_recursion_and_deep_terms_need_no_stack() {
    let text = "size([], 0). size([_|T], N) :- size(T, M), N is M + 1.
                sum(0, 0) :- !. sum(N, E + 1) :- M is N - 1, sum(M, E).";
    assert_eq!(ask(text, "N = N, numlist(1, 300000, L), size(L, N)"), "300000");
    assert_eq!(ask(text, "X = X, sum(200000, E), copy_term(E, F), E == F, X is F"), "200000");
    assert_eq!(ask(text, "E = E, sum(200000, E)").len(), 400_001);
}

#[test]
fn long_and_deeply_branched_bodies_run() {
    let chain: Vec<String> = (0..5000).map(|n| format!("e(X{n}, X{})", n + 1)).collect();
    let text = format!("e(a, b). e(b, a). far(X0, X5000) :- {}.", chain.join(", "));
    assert_eq!(ask(&text, "far(b, X)"), "b");
    let branches: String = (0..3000).map(|n| format!("X = {n}, X > 2997, ! ; ")).collect();
    assert_eq!(ask(&format!("p(X) :- {branches} fail. p(cut_away)."), "p(X)"), "2998");
}

#[test]
fn a_loop_that_makes_garbage_runs_in_little_memory() {
    let text = "loop(0, X, X) :- !. loop(N, f(A, _), R) :- B is A + 0.5, M is N - 1, loop(M, f(B, [N]), R).";
    let program = Program::from_text(text).unwrap();
    let mut machine = Machine::new(&program);
    machine.set_memory_limit(1 << 20);
    let goal = "R = R, member(S, [0, 1]), loop(500000, f(S, _), R)";
    assert_eq!(answers(&mut machine, goal), "f(250000.0,[1]) f(250001.0,[1])");
}

#[test]
fn integers_never_wrap() {
    assert_eq!(ask("", "X is 9223372036854775807 + 1"), "9223372036854775808");
    assert_eq!(ask("", "X is -9223372036854775808 // -1"), "9223372036854775808");
    let caught = "E = E, catch(_ is 10 ^ 10 ^ 10, error(E, _), true)";
    assert_eq!(ask("", caught), "evaluation_error(int_overflow)");
}

#[test]
fn a_fault_fails_the_call_and_is_reported_once_with_its_line() {
    let text = "size(1).\nhalf(X, Y) :- Y is X / 2.\ntotal(L, S) :-\n sum_list(L, S).\n\
                big(X) :- sise(X).\nbig(9).\nsave(X) :- catch(assertz(X), _, true).";
    let program = Program::from_text(text).unwrap();
    let mut machine = Machine::new(&program);
    for goal in ["half(b, _)", "half(a, _)", "half(_, _)", "total([1, _], _)", "save(a)"] {
        assert_eq!(answers(&mut machine, goal), "");
        assert!(machine.ended_in_error());
    }
    assert_eq!(answers(&mut machine, "big(X)"), "9");
    assert_eq!(
        faults(&program),
        [
            ":2: in half/2: a variable is unbound where a value is needed",
            ":2: in half/2: type error: a/0 is not a number or an arithmetic function (2 times)",
            ":3: in total/2: a variable is unbound where a value is needed",
            ":5: in big/1: sise/1 has no clauses, so calls to it fail; did you mean `size/1`?",
            ":7: in save/1: assertz/1 is not supported: the program cannot change once it is loaded",
        ]
    );
}

#[test]
fn a_users_definition_replaces_the_librarys_only_for_the_user() {
    let text = "append(_, _, mine). succ(a, b). is_list(7). p(X) :- is_list(X).";
    assert_eq!(ask(text, "append([a], [b], X) ; succ(a, X) ; p(X)"), "mine b 7");
    assert_eq!(ask(text, "union([a], [b], X)"), "[a,b]");
}

#[test]
fn extra_clauses_extend_one_machine() {
    let text = "edge(a, b). edge(b, c). reach(z, z). via(X) :- reach(a, X).
                count(0, stop) :- !. count(N, X) :- N > 1, M is N - 1, count(M, X).";
    let program = Program::from_text(text).unwrap();
    let clause = |text| Clause::from_term(program.terms(), &term(&program, text)).unwrap();
    let mut machine = Machine::new(&program);
    machine.set_extra_clauses(&[
        clause("reach(X, Y) :- edge(X, Y)"),
        clause("count(_, extra)"),
        clause("reach(X, Z) :- edge(X, Y), reach(Y, Z)"),
        clause("member(only, _)"),
    ]);
    assert_eq!(answers(&mut machine, "reach(z, X) ; via(X) ; member(X, [a])"), "z b c only");
    assert_eq!(answers(&mut machine, "count(0, X) ; count(2, X)"), "stop extra extra");
    assert_eq!(answers(&mut Machine::new(&program), "via(X)"), "");
    machine.set_extra_clauses(&[]);
    assert_eq!(answers(&mut machine, "via(X)"), "");
}

#[test]
fn the_depth_limit_fails_deep_calls_and_says_so() {
    let program = Program::from_text("nat(0). nat(s(X)) :- last([a, a, a], _), nat(X).").unwrap();
    let mut machine = Machine::new(&program);
    machine.set_depth_limit(Some(3));
    assert_eq!(answers(&mut machine, "nat(X)"), "0 s(0) s(s(0))");
    assert!(machine.reached_depth_limit());
    assert_eq!(answers(&mut machine, "nat(X), !"), "0");
    assert!(!machine.reached_depth_limit());
}

#[test]
fn threads_share_a_program_and_agree_on_new_terms() {
    let program = Program::from_text("n(1). n(2). n(3).").unwrap();
    let terms = program.terms();
    let goal = term(&program, "n(A), B is A * K, C = f(B, [A])");
    let work = || {
        let (mut machine, mut found) = (Machine::new(&program), Vec::new());
        for factor in 0..2000 {
            let bound = [None, None, Some(terms.int(factor))];
            let outcome = machine.solve(&goal, &bound, &mut Budget::new(100), |solution| {
                found.push(solution.ground(3).unwrap());
                true
            });
            assert_eq!(Verdict::from(outcome), Verdict::Yes);
        }
        found
    };
    let [first, second] = std::thread::scope(|scope| {
        [scope.spawn(work), scope.spawn(work)].map(|thread| thread.join().unwrap())
    });
    assert_eq!(first, second);
    assert_eq!(first.last().copied(), term(&program, "f(5997, [3])").ground());
}

#[test]
fn unbound_variables_keep_their_numbers_and_new_ones_follow() {
    assert_eq!(ask("p(f(Y, Z, Z), Y).", "p(X, Y)"), "f(_1,_2,_2)");
}

#[test]
fn every_index_agrees_with_a_scan() {
    let fact = |n: u32| format!("t({}, {}, a{}). ", n % 3, n * n % 7, n % 5);
    let program = Program::from_text(&(0..200).map(fact).collect::<String>()).unwrap();
    let functor = Functor::new(program.terms().atom("t"), 3);
    let Definition::Facts(facts) = program.definition(functor) else { panic!("not facts") };
    for columns in 0..8 {
        let key = |row| {
            let kept = (0..3).filter(|column| columns >> column & 1 == 1);
            kept.map(|column| facts.row(row)[column]).collect::<Vec<_>>()
        };
        for row in 0..200 {
            let scanned: Vec<u32> = (0..200).filter(|&other| key(other) == key(row)).collect();
            assert_eq!(facts.index(columns).rows(&key(row)), scanned);
        }
    }
    assert!(facts.lookup(0, functor.name).is_empty());
}

#[test]
fn undefined_predicates_are_found_through_calls() {
    let text = "meta(L) :- findall(X, \\+ lost(X), L), maplist(gone(1), L).";
    let program = Program::from_text(text).unwrap();
    let named = |name| Functor::new(program.terms().atom(name), 1);
    let undefined = program.undefined_from(named("meta")).into_iter();
    let writer = Writer::new(program.terms());
    assert_eq!(undefined.map(|f| writer.functor(f)).collect::<Vec<_>>(), ["lost/1", "gone/2"]);
}
