% Sets as lists: unordered ones, whose members are found by unification, and ordered ones.

% '$divide'(List, Set, In, Out): the items of List that are in Set, and the others.
'$divide'([], _, [], []).
'$divide'([X|Xs], Set, In, Out) :-
    ( memberchk(X, Set) -> In = [X|Ins], Out = Outs ; In = Ins, Out = [X|Outs] ),
    '$divide'(Xs, Set, Ins, Outs).

intersection(Xs, Ys, Both) :- '$divide'(Xs, Ys, Both, _), !.
subtract(Xs, Ys, Rest) :- '$divide'(Xs, Ys, _, Rest), !.
union(Xs, Ys, Union) :- subtract(Xs, Ys, Only), append(Only, Ys, Union).
subset(Xs, Ys) :- subtract(Xs, Ys, []).

is_set(List) :- is_list(List), sort(List, Set), same_length(List, Set).

list_to_set(List, Set) :-
    length(List, Length), findall(N, between(1, Length, N), Places),
    pairs_keys_values(Pairs, List, Places),
    sort(1, @<, Pairs, Firsts), sort(2, @<, Firsts, InOrder), pairs_keys(InOrder, Set).

is_ordset(List) :- is_list(List), ( List = [X|Xs] -> '$rising'(Xs, X) ; true ).
'$rising'([], _).
'$rising'([Y|Ys], X) :- X @< Y, '$rising'(Ys, Y).

list_to_ord_set(List, Set) :- sort(List, Set).
ord_empty([]).

ord_memberchk(X, [Y|Ys]) :- ( X @> Y -> ord_memberchk(X, Ys) ; X == Y ).

ord_union([], Ys, Ys).
ord_union([X|Xs], Ys, Union) :- '$ord_union'(Ys, X, Xs, Union).
'$ord_union'([], X, Xs, [X|Xs]).
'$ord_union'([Y|Ys], X, Xs, [Least|Rest]) :-
    (   X @< Y -> Least = X, '$ord_union'(Xs, Y, Ys, Rest)
    ;   X == Y -> Least = X, ord_union(Xs, Ys, Rest)
    ;   Least = Y, '$ord_union'(Ys, X, Xs, Rest)
    ).

ord_union(Sets, Union) :- append(Sets, All), sort(All, Union).

% As '$divide'/4.
'$ord_divide'([], _, [], []).
'$ord_divide'([X|Xs], Ys, In, Out) :- '$ord_divide'(Ys, X, Xs, In, Out).
'$ord_divide'([], X, Xs, [], [X|Xs]).
'$ord_divide'([Y|Ys], X, Xs, In, Out) :-
    (   X @< Y -> Out = [X|Outs], '$ord_divide'(Xs, [Y|Ys], In, Outs)
    ;   X == Y -> In = [X|Ins], '$ord_divide'(Xs, Ys, Ins, Out)
    ;   '$ord_divide'(Ys, X, Xs, In, Out)
    ).

ord_intersection(Xs, Ys, Both) :- '$ord_divide'(Xs, Ys, Both, _).
ord_subtract(Xs, Ys, Rest) :- '$ord_divide'(Xs, Ys, _, Rest).
ord_subset(Xs, Ys) :- '$ord_divide'(Xs, Ys, _, []).
ord_disjoint(Xs, Ys) :- '$ord_divide'(Xs, Ys, [], _).
ord_intersect(Xs, Ys) :- \+ ord_disjoint(Xs, Ys).
ord_symdiff(Xs, Ys, Either) :-
    ord_subtract(Xs, Ys, OnlyX), ord_subtract(Ys, Xs, OnlyY), ord_union(OnlyX, OnlyY, Either).
ord_add_element(Set, X, More) :- ord_union(Set, [X], More).
ord_del_element(Set, X, Fewer) :- ord_subtract(Set, [X], Fewer).
