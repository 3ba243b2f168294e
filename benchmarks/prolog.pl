% Rule-heavy programs of the kinds that background knowledge holds. Each workload has one answer.

workload(reverse, Last) :- numlist(1, 30, List), times(40000, naive_reverse(List, _)), naive_reverse(List, [Last|_]).
workload(quicksort, Least) :- randoms(2000, 7, List), times(150, quicksort(List, _, [])), quicksort(List, [Least|_], []).
workload(library, Sum) :- randoms(100, 7, List), times(8000, summarise(List, _)), summarise(List, Sum).
workload(fibonacci, F) :- fibonacci(31, F).
workload(takeuchi, A) :- takeuchi(27, 18, 9, A).
workload(primes, Count) :- aggregate_all(count, ( between(2, 200000, N), has_no_divisor(N, 2) ), Count).
workload(floats, Area) :- integrate(0, 3000000, 0.0, Area).
workload(queens, Count) :- numlist(1, 11, Rows), findall(Qs, queens(Rows, [], Qs), All), length(All, Count).
workload(derive, D) :- times(200000, derive((x + 1) * (x ^ 2 + 2) * log(x ^ 3 + 3), x, _)), derive(x ^ 2, x, D).
workload(paths, Count) :- aggregate_all(count, ( between(1, 2000, _), path(a, _, [a]) ), Count).

times(0, _) :- !.
times(N, Goal) :- \+ \+ Goal, M is N - 1, times(M, Goal).

randoms(0, _, []) :- !.
randoms(N, Seed, [X|Xs]) :-
    Next is (Seed * 1103515245 + 12345) mod 2147483648, X is Next // 65536,
    M is N - 1, randoms(M, Next, Xs).

join([], Ys, Ys).
join([X|Xs], Ys, [X|Zs]) :- join(Xs, Ys, Zs).

naive_reverse([], []).
naive_reverse([X|Xs], Reversed) :- naive_reverse(Xs, Front), join(Front, [X], Reversed).

quicksort([], Sorted, Sorted).
quicksort([X|Xs], Sorted, Tail) :-
    split(Xs, X, Low, High), quicksort(Low, Sorted, [X|Rest]), quicksort(High, Rest, Tail).

split([], _, [], []).
split([X|Xs], Pivot, [X|Low], High) :- X =< Pivot, !, split(Xs, Pivot, Low, High).
split([X|Xs], Pivot, Low, [X|High]) :- split(Xs, Pivot, Low, High).

summarise(List, Sum) :-
    sort(List, Set), reverse(List, Reversed), append(Set, Reversed, Both), length(Both, Length),
    max_list(Both, Max), last(List, Last), memberchk(Last, Set), nth1(50, List, Middle),
    findall(X, ( member(X, List), X > Middle ), Large), maplist(succ, Large, Next),
    sum_list([Length, Max|Next], Sum).

fibonacci(0, 0).
fibonacci(1, 1).
fibonacci(N, F) :- N > 1, A is N - 1, B is N - 2, fibonacci(A, FA), fibonacci(B, FB), F is FA + FB.

takeuchi(X, Y, Z, A) :-
    (   X =< Y
    ->  A = Z
    ;   X1 is X - 1, Y1 is Y - 1, Z1 is Z - 1,
        takeuchi(X1, Y, Z, A1), takeuchi(Y1, Z, X, A2), takeuchi(Z1, X, Y, A3),
        takeuchi(A1, A2, A3, A)
    ).

has_no_divisor(N, D) :- D * D > N, !.
has_no_divisor(N, D) :- N mod D =\= 0, E is D + 1, has_no_divisor(N, E).

integrate(N, N, Area, Area) :- !.
integrate(I, N, SoFar, Area) :-
    X is (I + 0.5) / N, More is SoFar + sqrt(1 - X * X) / N, J is I + 1, integrate(J, N, More, Area).

queens([], Placed, Placed).
queens(Rows, Placed, Qs) :- select(Q, Rows, Rest), is_safe(Placed, Q, 1), queens(Rest, [Q|Placed], Qs).

is_safe([], _, _).
is_safe([P|Ps], Q, D) :- Q =\= P + D, Q =\= P - D, E is D + 1, is_safe(Ps, Q, E).

derive(U + V, X, DU + DV) :- !, derive(U, X, DU), derive(V, X, DV).
derive(U * V, X, DU * V + U * DV) :- !, derive(U, X, DU), derive(V, X, DV).
derive(U ^ N, X, DU * N * U ^ M) :- !, integer(N), M is N - 1, derive(U, X, DU).
derive(log(U), X, DU / U) :- !, derive(U, X, DU).
derive(X, X, 1) :- !.
derive(_, _, 0).

path(A, A, _).
path(A, C, Seen) :- linked(A, B), \+ memberchk(B, Seen), path(B, C, [B|Seen]).

linked(A, B) :- road(A, B).
linked(A, B) :- road(B, A).

road(a, b). road(a, c). road(b, c). road(b, d). road(c, e). road(d, e). road(d, f). road(e, g).
road(f, g). road(f, h). road(g, i). road(h, i). road(h, j). road(i, j). road(a, j).
