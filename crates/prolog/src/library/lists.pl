% Lists, pairs, sorting, and goals applied to lists. The list comes first in the helpers, and their
% clauses differ in it, so that they leave no choice point.

append([], Ys, Ys).
append([X|Xs], Ys, [X|Zs]) :- append(Xs, Ys, Zs).

append([], []).
append([List|Lists], All) :- append(List, Rest, All), append(Lists, Rest).

prefix(Front, List) :- append(Front, _, List).

member(X, [Y|Ys]) :- '$member'(Ys, Y, X).
'$member'(_, X, X).
'$member'([Y|Ys], _, X) :- '$member'(Ys, Y, X).

length(List, Length) :-
    '$skip_list'(List, Known, End),
    (   nonvar(Length), \+ integer(Length) -> '$type_error'(integer, Length)
    ;   End == [] -> Length = Known
    ;   nonvar(End) -> '$type_error'(list, List)
    ;   var(Length) -> End \== Length, '$any_length'(End, Known, Length)
    ;   Length < 0 -> '$natural'(Length)
    ;   Missing is Length - Known, Missing >= 0, '$fresh_list'(Missing, End)
    ).
'$any_length'([], N, N).
'$any_length'([_|Xs], N, Length) :- M is N + 1, '$any_length'(Xs, M, Length).
'$fresh_list'(N, List) :- ( N =:= 0 -> List = [] ; List = [_|Xs], M is N - 1, '$fresh_list'(M, Xs) ).

proper_length(List, Length) :- '$skip_list'(List, Length, End), End == [].

same_length([], []).
same_length([_|Xs], [_|Ys]) :- same_length(Xs, Ys).

% The fourth argument bounds the search when only the reversed list is given.
reverse(Xs, Ys) :- '$reverse'(Xs, [], Ys, Ys).
'$reverse'([], Ys, Ys, []).
'$reverse'([X|Xs], Done, Ys, [_|Bound]) :- '$reverse'(Xs, [X|Done], Ys, Bound).

last([X|Xs], Last) :- '$last'(Xs, X, Last).
'$last'([], X, X).
'$last'([X|Xs], _, Last) :- '$last'(Xs, X, Last).

nth0(N, List, X) :- '$nth'(N, 0, List, X, _).
nth1(N, List, X) :- '$nth'(N, 1, List, X, _).
nth(N, List, X) :- nth1(N, List, X).
nth0(N, List, X, Rest) :- '$nth'(N, 0, List, X, Rest).
nth1(N, List, X, Rest) :- '$nth'(N, 1, List, X, Rest).
'$nth'(N, First, List, X, Rest) :-
    (   var(N) -> '$any_nth'(List, First, N, X, Rest)
    ;   integer(N), N >= 0 -> Skip is N - First, Skip >= 0, '$after'(Skip, List, X, Rest)
    ;   '$natural'(N)
    ).
'$after'(Skip, [Y|Ys], X, Rest) :-
    ( Skip =:= 0 -> X = Y, Rest = Ys ; Rest = [Y|Zs], Less is Skip - 1, '$after'(Less, Ys, X, Zs) ).
'$any_nth'([X|Xs], N, N, X, Xs).
'$any_nth'([Y|Ys], At, N, X, [Y|Zs]) :- Next is At + 1, '$any_nth'(Ys, Next, N, X, Zs).

nextto(X, Y, [X, Y|_]).
nextto(X, Y, [_|Zs]) :- nextto(X, Y, Zs).

select(X, [Y|Ys], Rest) :- '$select'(Ys, Y, X, Rest).
'$select'(Ys, X, X, Ys).
'$select'([Z|Zs], Y, X, [Y|Rest]) :- '$select'(Zs, Z, X, Rest).

selectchk(X, List, Rest) :- select(X, List, Others), !, Rest = Others.

select(X, [X|Zs], Y, [Y|Zs]).
select(X, [Z|Xs], Y, [Z|Ys]) :- select(X, Xs, Y, Ys).

permutation(Xs, Ys) :- same_length(Xs, Ys), '$permutation'(Xs, Ys).
'$permutation'([], []).
'$permutation'([X|Xs], [Y|Ys]) :- select(Y, [X|Xs], Rest), '$permutation'(Rest, Ys).

delete([], _, []).
delete([X|Xs], Y, Kept) :- ( X \= Y -> Kept = [X|Rest] ; Kept = Rest ), delete(Xs, Y, Rest).

flatten(Nested, Flat) :- '$flatten'(Nested, Items, []), Flat = Items.
'$flatten'(X, Items, Tail) :-
    (   X == [] -> Items = Tail
    ;   nonvar(X), X = [Y|Ys] -> '$flatten'(Y, Items, Middle), '$flatten'(Ys, Middle, Tail)
    ;   Items = [X|Tail]
    ).

sum_list(Xs, Sum) :- '$sum'(Xs, 0, Sum).
sumlist(Xs, Sum) :- '$sum'(Xs, 0, Sum).
'$sum'([], Sum, Sum).
'$sum'([X|Xs], SoFar, Sum) :- Next is SoFar + X, '$sum'(Xs, Next, Sum).

max_list([X|Xs], Max) :- '$max'(Xs, X, Max).
'$max'([], Max, Max).
'$max'([X|Xs], SoFar, Max) :- Next is max(SoFar, X), '$max'(Xs, Next, Max).

min_list([X|Xs], Min) :- '$min'(Xs, X, Min).
'$min'([], Min, Min).
'$min'([X|Xs], SoFar, Min) :- Next is min(SoFar, X), '$min'(Xs, Next, Min).

max_member(Max, List) :- sort(0, @>=, List, [Max|_]).
min_member(Min, List) :- sort(0, @=<, List, [Min|_]).

numlist(Low, High, List) :- '$integer'(Low), '$integer'(High), Low =< High, '$count'(Low, High, List).
'$count'(N, High, [N|Ns]) :- ( N =:= High -> Ns = [] ; M is N + 1, '$count'(M, High, Ns) ).

pairs_keys_values([], [], []).
pairs_keys_values([K-V|Pairs], [K|Ks], [V|Vs]) :- pairs_keys_values(Pairs, Ks, Vs).
pairs_keys(Pairs, Keys) :- pairs_keys_values(Pairs, Keys, _).
pairs_values(Pairs, Values) :- pairs_keys_values(Pairs, _, Values).

group_pairs_by_key([], []).
group_pairs_by_key([K-V|Pairs], [K-[V|Vs]|Groups]) :-
    '$same_key'(Pairs, K, Vs, Rest), group_pairs_by_key(Rest, Groups).
'$same_key'(Pairs, Key, Values, Rest) :-
    (   Pairs = [K-V|More], K == Key
    ->  Values = [V|Vs], '$same_key'(More, Key, Vs, Rest)
    ;   Values = [], Rest = Pairs
    ).

sort(List, Sorted) :- sort(0, @<, List, Sorted).
msort(List, Sorted) :- sort(0, @=<, List, Sorted).
keysort(Pairs, Sorted) :- ( is_list(Pairs) -> '$pairs'(Pairs) ; true ), sort(1, @=<, Pairs, Sorted).
'$pairs'([]).
'$pairs'([X|Xs]) :- ( nonvar(X), X = _-_ -> '$pairs'(Xs) ; '$type_error'(pair, X) ).

predsort(Compare, List, Sorted) :-
    (   List = [_, _|_]
    ->  length(List, Length), Half is Length // 2, length(Front, Half), append(Front, Back, List),
        predsort(Compare, Front, Xs), predsort(Compare, Back, Ys),
        '$merge'(Xs, Ys, Compare, Merged), !, Sorted = Merged
    ;   Sorted = List
    ).
'$merge'([], Ys, _, Ys) :- !.
'$merge'(Xs, [], _, Xs) :- !.
'$merge'([X|Xs], [Y|Ys], Compare, Merged) :-
    call(Compare, Order, X, Y), !,
    (   Order == (<) -> Merged = [X|Rest], '$merge'(Xs, [Y|Ys], Compare, Rest)
    ;   Order == (>) -> Merged = [Y|Rest], '$merge'([X|Xs], Ys, Compare, Rest)
    ;   Order == (=), '$merge'([X|Xs], Ys, Compare, Merged)
    ).

maplist(_, []).
maplist(G, [A|As]) :- call(G, A), maplist(G, As).
maplist(_, [], []).
maplist(G, [A|As], [B|Bs]) :- call(G, A, B), maplist(G, As, Bs).
maplist(_, [], [], []).
maplist(G, [A|As], [B|Bs], [C|Cs]) :- call(G, A, B, C), maplist(G, As, Bs, Cs).
maplist(_, [], [], [], []).
maplist(G, [A|As], [B|Bs], [C|Cs], [D|Ds]) :- call(G, A, B, C, D), maplist(G, As, Bs, Cs, Ds).

foldl(_, [], Done, Done).
foldl(G, [A|As], SoFar, Done) :- call(G, A, SoFar, Next), foldl(G, As, Next, Done).
foldl(_, [], [], Done, Done).
foldl(G, [A|As], [B|Bs], SoFar, Done) :- call(G, A, B, SoFar, Next), foldl(G, As, Bs, Next, Done).

partition(_, [], [], []).
partition(G, [X|Xs], In, Out) :-
    ( call(G, X) -> In = [X|Ins], Out = Outs ; In = Ins, Out = [X|Outs] ),
    partition(G, Xs, Ins, Outs).
include(G, List, In) :- partition(G, List, In, _).
exclude(G, List, Out) :- partition(G, List, _, Out).
