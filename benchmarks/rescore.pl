% Scores a printed theory on a task's own files, with no help from inducta:
%
%     swipl rescore.pl -- TASK THEORY
%
% Prints the positives and negatives that each clause covers, then those that nothing covers.

:- initialization(main, main).
:- op(500, fy, #).
:- dynamic example/2, example/3.

modeh(_).
modeh(_, _).
modeb(_).
modeb(_, _).
modeb(_, _, _).
determination(_, _).
set(_, _).

main([Task, Theory]) :-
    style_check(-discontiguous),
    style_check(-singleton),
    load_files(Task, []),
    findall(Class-Atom, labelled(Task, Class, Atom), Examples),
    exclude(proved, Examples, Open),
    load_files(Theory, []),
    read_file_to_terms(Theory, Terms, []),
    forall((member(Term, Terms), is_rule(Term, Examples)), report(covered_by(Term), Open)),
    report(unproved, Examples).

labelled(Task, Class, Atom) :-
    file_name_extension(Stem, b, Task),
    member(Class-Extension, [pos-f, neg-n]),
    file_name_extension(Stem, Extension, File),
    read_file_to_terms(File, Atoms, []),
    member(Atom, Atoms).
labelled(_, Class, Atom) :-
    ( example(Atom, Weight) ; example(Atom, Weight, _) ),
    ( Weight > 0 -> Class = pos ; Class = neg ).

% A clause of a predicate with examples, and so no directive or invented definition.
is_rule(Term, Examples) :-
    ( Term = (Head :- _) -> true ; Head = Term ),
    functor(Head, Name, Arity),
    functor(Atom, Name, Arity),
    memberchk(_-Atom, Examples).

proved(_-Atom) :- current_predicate(_, Atom), call(Atom), !.

unproved(Example) :- \+ proved(Example).

covered_by((Head :- Body), _-Atom) :- !, \+ \+ (Head = Atom, Body).
covered_by(Head, _-Atom) :- \+ Head \= Atom.

report(Test, Examples) :-
    include(Test, Examples, Chosen),
    aggregate_all(count, member(pos-_, Chosen), Positives),
    aggregate_all(count, member(neg-_, Chosen), Negatives),
    format("~d ~d~n", [Positives, Negatives]).
