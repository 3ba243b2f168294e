% Control, the all-solutions predicates and predicates on terms.
%
% A control construct that is written in a clause is compiled. The definitions here serve the ones
% that are built at run time: '$call'/2 interprets those, knowing where a cut goes back to.

true.
otherwise.
!.
fail :- fail.
false :- fail.
repeat.
repeat :- repeat.

(A, B) :- '$barrier'(Cut), '$call'(A, Cut), '$call'(B, Cut).
(A ; B) :- '$barrier'(Cut), '$call'((A ; B), Cut).
'|'(A, B) :- '$barrier'(Cut), '$call'((A ; B), Cut).
(If -> Then) :- call(If), !, call(Then).
(If *-> Then) :- call(If), call(Then).
\+ Goal :- \+ call(Goal).

'$call'(Goal, _) :- var(Goal), !, call(Goal).
'$call'(!, Cut) :- !, '$cut'(Cut).
'$call'((A, B), Cut) :- !, '$call'(A, Cut), '$call'(B, Cut).
'$call'((A ; B), Cut) :- !, '$either'(A, B, Cut).
'$call'('|'(A, B), Cut) :- !, '$either'(A, B, Cut).
'$call'((If -> Then), Cut) :- !, '$either'((If -> Then), fail, Cut).
'$call'((If *-> Then), Cut) :- !, '$either'((If *-> Then), fail, Cut).
'$call'(Goal, _) :- call(Goal).

'$either'(Goal, _, _) :- var(Goal), !, call(Goal).
'$either'((If -> Then), Else, Cut) :- !, ( call(If) -> '$call'(Then, Cut) ; '$call'(Else, Cut) ).
'$either'((If *-> Then), Else, Cut) :- !, ( call(If) *-> '$call'(Then, Cut) ; '$call'(Else, Cut) ).
'$either'(A, B, Cut) :- ( '$call'(A, Cut) ; '$call'(B, Cut) ).

not(Goal) :- \+ call(Goal).
once(Goal) :- call(Goal), !.
ignore(Goal) :- ( call(Goal) -> true ; true ).
forall(If, Then) :- \+ ( call(If), \+ call(Then) ).
apply(Goal, Args) :- Call =.. [call, Goal|Args], call(Call).
_ ^ Goal :- call(Goal).
_ : Goal :- call(Goal).

% The machine resumes at the second clause when something is thrown.
catch(Goal, _, _) :- call(Goal), '$end_catch'.
catch(_, Catcher, Recovery) :- '$ball'(Ball), ( Ball = Catcher -> call(Recovery) ; throw(Ball) ).

'$type_error'(_, Culprit) :- var(Culprit), !, throw(error(instantiation_error, _)).
'$type_error'(Type, Culprit) :- throw(error(type_error(Type, Culprit), _)).

'$integer'(N) :- ( integer(N) -> true ; '$type_error'(integer, N) ).
'$natural'(N) :-
    '$integer'(N), ( N >= 0 -> true ; throw(error(domain_error(not_less_than_zero, N), _)) ).

findall(Template, Goal, List) :-
    '$open_bag'(Bag),
    ( call(Goal), '$add_to_bag'(Bag, Template) ; '$close_bag'(Bag, List) ).
findall(Template, Goal, List, Tail) :- findall(Template, Goal, Front), append(Front, Tail, List).

bagof(Template, Quantified, Bag) :-
    '$unquantify'(Quantified, Goal, Template, Bound),
    term_variables(Bound, BoundVars),
    term_variables(BoundVars-Goal, Vars),
    append(BoundVars, Free, Vars),
    (   Free == []
    ->  findall(Template, Goal, Bag), Bag \== []
    ;   findall(Free-Template, Goal, Pairs),
        '$share_variables'(Pairs, _),
        keysort(Pairs, Sorted),
        group_pairs_by_key(Sorted, Groups),
        member(Free-Bag, Groups)
    ).
setof(Template, Goal, Set) :- bagof(Template, Goal, Bag), sort(Bag, Set).

'$unquantify'(Goal, Goal, Bound, Bound) :- var(Goal), !.
'$unquantify'(Vars ^ Inner, Goal, Bound, All) :- !, '$unquantify'(Inner, Goal, Vars-Bound, All).
'$unquantify'(Goal, Goal, Bound, Bound).

% Makes keys that differ only in their variables identical.
'$share_variables'([], _).
'$share_variables'([Key-_|Pairs], Shared) :-
    term_variables(Key, Vars), append(Vars, _, Shared), '$share_variables'(Pairs, Shared).

aggregate_all(Kind, _, _) :- var(Kind), !, '$type_error'(aggregate, Kind).
aggregate_all(count, Goal, Count) :- !, findall(x, Goal, All), length(All, Count).
aggregate_all(sum(X), Goal, Sum) :- !, findall(X, Goal, All), sum_list(All, Sum).
aggregate_all(bag(X), Goal, Bag) :- !, findall(X, Goal, Bag).
aggregate_all(set(X), Goal, Set) :- !, findall(X, Goal, All), sort(All, Set).
aggregate_all(max(X), Goal, Max) :- !, aggregate_all(max(X, _), Goal, max(Max, _)).
aggregate_all(min(X), Goal, Min) :- !, aggregate_all(min(X, _), Goal, min(Min, _)).
aggregate_all(max(X, Witness), Goal, max(Max, Best)) :- !, '$best'(@>=, X, Witness, Goal, Max-Best).
aggregate_all(min(X, Witness), Goal, min(Min, Best)) :- !, '$best'(@=<, X, Witness, Goal, Min-Best).
aggregate_all(Kind, _, _) :- '$type_error'(aggregate, Kind).

'$best'(Order, X, Witness, Goal, Best) :-
    findall(Value-Witness, ( Goal, catch(Value is X, error(type_error(_, _), _), Value = X) ), All),
    sort(1, Order, All, [Best|_]).

% Lambdas.
'>>'(Params, Body) :- '$lambda'(Params, Body, []).
'>>'(Params, Body, A) :- '$lambda'(Params, Body, [A]).
'>>'(Params, Body, A, B) :- '$lambda'(Params, Body, [A, B]).
'>>'(Params, Body, A, B, C) :- '$lambda'(Params, Body, [A, B, C]).
'>>'(Params, Body, A, B, C, D) :- '$lambda'(Params, Body, [A, B, C, D]).

'$lambda'(Params, Body, Args) :-
    (   Params = Free/_
    ->  copy_term(Params-Body, Free/Own-Goal)
    ;   copy_term(Params-Body, Own-Goal)
    ),
    append(Own, More, Args), !,
    apply(Goal, More).

arg(N, Term, Arg) :-
    (   var(N), compound(Term)
    ->  functor(Term, _, Arity), between(1, Arity, N), '$arg'(N, Term, Arg)
    ;   '$arg'(N, Term, Arg)
    ).

A =@= B :-
    \+ \+ ( copy_term(A, X), copy_term(B, Y), term_variables(X, Vs), term_variables(Y, Vs), X == Y ).
A \=@= B :- \+ A =@= B.

subsumes_term(General, Specific) :-
    \+ \+ ( term_variables(Specific, Before), General = Specific,
            term_variables(Before, After), Before == After ).

unify_with_occurs_check(A, B) :-
    (   var(A) -> ( A == B -> true ; term_variables(B, Vars), \+ '$has'(Vars, A), A = B )
    ;   var(B) -> unify_with_occurs_check(B, A)
    ;   compound(A) -> A =.. [Name|As], B =.. [Name|Bs], maplist(unify_with_occurs_check, As, Bs)
    ;   A = B
    ).

'$has'([X|Xs], Y) :- ( X == Y -> true ; '$has'(Xs, Y) ).

% A disequality that would have to wait for a binding is an error, never a guess.
dif(A, B) :- ( A \= B -> true ; A \== B, throw(error(instantiation_error, _)) ).

phrase(Body, List) :- phrase(Body, List, []).
phrase(Body, List, Rest) :-
    (   is_list(Body) -> append(Body, Rest, List)
    ;   nonvar(Body), Body = (A, B) -> phrase(A, List, Middle), phrase(B, Middle, Rest)
    ;   nonvar(Body), Body = (A ; B) -> ( phrase(A, List, Rest) ; phrase(B, List, Rest) )
    ;   call(Body, List, Rest)
    ).
