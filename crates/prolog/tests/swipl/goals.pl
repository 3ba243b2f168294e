% A case's answer is all its solutions, or its error.
answer(Goal, Answer) :- catch(findall(Goal, Goal, Answer), error(Error, _), Answer = Error).
case(Goal) :- goals(Goals), member(Goal, Goals).

age(ann, 7). age(bob, 9). age(cy, 7). age(di, 1.5).
at(p(1, 2), a). at(p(2, 1), b). at([1, 2], c).
mixed(1, one). mixed(_, any). mixed(1.0, float). mixed(f(X), X). mixed("s", string).
wide(a, 1). wide(b, 2). wide(c, 3). wide(d, 4). wide(e, 5). wide(f, 6). wide(_, 0). wide(g, 7).
wide(h, 8). wide(i, 9). wide(j, 10). wide(k, 11). wide(l, 12). wide(a, 13). wide(m(_), 14).
factorial(0, 1) :- !.
factorial(N, F) :- M is N - 1, factorial(M, G), F is N * G.
by_length(Order, A, B) :- atom_length(A, X), atom_length(B, Y), compare(Order, X, Y).
add(X, Y, Z) :- Z is X + Y.
swap(0, A, B, A-B) :- !.
swap(N, A, B, R) :- M is N - 1, swap(M, B, A, R).
variable_goal(G) :- G.
:- dynamic nothing/1.

goals([
    age(_, 7), ( A is 3 + 4, age(_, A) ), ( B is 3 / 2, age(_, B) ), ( C is 7.0, age(_, C) ),
    ( D is 1, at(p(D, 2), _) ), at(p(_, 1), _), at([_|_], _), ( E is 77 * 77, at(p(E, 2), _) ),
    mixed(1, _), ( F is 2 / 2.0, mixed(F, _) ), mixed(f(a), _), mixed("s", _), mixed(_, any),
    wide(a, _), wide(_, 9), wide(m(1), _), wide(z, _), factorial(30, _), swap(3, a, b, _),
    nothing(_), variable_goal(age(_, 9)), variable_goal(_), variable_goal(3)
]).
goals([
    true, fail, false, ( repeat, ! ), ( age(_, _), ! ), ( age(_, 7) ; age(_, 9) ), call(age, _, 7),
    ( age(_, 7) -> true ; fail ), ( age(_, 7) *-> true ; fail ), ( age(_, 0) *-> fail ; true ),
    ( age(_, 0) -> true ), \+ age(_, 0), not(age(_, 7)), once(age(_, _)), ignore(age(_, 0)),
    ( age(_, _), call(!) ), call(( age(_, _), ! ; true )), forall(age(_, A), A > 1),
    call(call, call(age, ann), _), user:age(_, 9), apply(age, [_, 9]),
    catch(throw(f(_, 1)), f(a, _), true), catch(catch(throw(a), b, fail), a, true),
    catch(( age(_, B), B > 8, throw(B) ), _, true), catch(age(_, 7), _, true), throw(_),
    ( catch(age(_, C), _, fail), _ is 1 / (C - 9) ),
    findall(X, ( age(X, _), catch(findall(_, throw(x), _), x, true) ), _),
    findall(Y-_, age(Y, 7), _), findall(Z, age(Z, 9), _, _), bagof(N, age(N, _), _),
    bagof(N, age(N, 0), _), setof(K-N, age(N, K), _), setof(K, N^age(N, K), _),
    bagof(P, member(P-_, [1-Q, 2-Q]), _), aggregate_all(count, age(_, _), _),
    aggregate_all(sum(K), age(_, K), _), aggregate_all(max(K), age(_, K), _),
    aggregate_all(min(K, N), age(N, K), _), aggregate_all(set(K), age(_, K), _),
    aggregate_all(bag(K), age(_, K), _), aggregate_all(max(K), age(K, 0), _),
    maplist([U, V]>>(V is U * 2), [1, 2], _)
]).
goals([
    f(A, b, A) = f(a, _, _), f(A, A) \= f(1, 2), f(A, 1) \= f(2, _), 1 == 1.0, A \== _, a @< "a",
    1.0 @< 1, f(b) @> g(a, a), [1] @=< [1], z @>= 99, compare(_, f(A, 2), f(A, 1)), dif(a, b),
    dif(A, A), var(A), nonvar(a), atom(a), atom("a"), atomic("a"), string("a"), number(1.0),
    integer(100000000000000000000), float(1), compound([a]), callable(a), callable(1),
    is_list([a|_]), is_list([a]), ground(f(a, _)), ground(f(a)), functor(f(a, b), _, _),
    functor(_, f, 2), functor(_, 1.5, 0), functor(_, _, 1), functor(7, _, _), arg(_, f(a, b), _),
    arg(3, f(a), _), arg(1, a, _), f(a, A) =.. _, _ =.. [g, 1], _ =.. [7], _ =.. _,
    copy_term(f(A, A, _, 2.5), _), term_variables(f(A, g(_, A)), _), term_singletons(f(A, _, A), _),
    f(A, B) =@= f(B, A), f(A, A) =@= f(A, B), a \=@= b, subsumes_term(f(_), f(a)),
    subsumes_term(f(a), f(_)), unify_with_occurs_check(A, f(A)), unify_with_occurs_check(f(A), f(1))
]).
goals([
    append(_, _, [a, b]), append([[a], [], [b, c]], _), prefix(_, [a]), member(_, [a, b]),
    memberchk(f(_, 2), [f(1, 1), f(2, 2)]), memberchk(a, [b|_]), length([a, b], _), length(_, 2),
    length([a|_], 0), length(a, _), length(_, -1), length([], a), once(( length(_, N), N > 1 )),
    proper_length([a], _), same_length(_, [a]), reverse([a, b, c], _), reverse(_, [a, b]),
    last([a, b], _), last([], _), nth0(1, [a, b], _), nth1(_, [a, b], _), nth1(0, [a], _),
    nth0(a, [a], _), nth1(2, [a, b, c], _, _), nth0(1, _, x, [a, b]), nextto(_, _, [a, b, c]),
    select(_, [a, b], _), select(x, _, [a]), selectchk(a, [a, b, a], _), select(a, [a, a], b, _),
    permutation([1, 2, 3], _), delete([a, f(_), b, f(1)], f(2), _), flatten([a, [_, [b], []], c], _),
    sum_list([1, 2.5], _), sumlist([], _), max_list([1, 3.0, 2], _), min_list([2, 1], _),
    max_list([], _), max_list([1, a], _), max_member(_, [a, 2, f(x)]), min_member(_, [a, 2]),
    numlist(1, 3, _), numlist(3, 1, _), pairs_keys_values(_, [a], [1]), pairs_keys([a-1], _),
    pairs_values([a-1], _), group_pairs_by_key([a-1, a-2, b-3], _),
    sort([c, 1, "s", f(x), 1.0, b, c, [x]], _), msort([b, a, b], _), sort([a|_], _), sort(a, _),
    sort(1, @>=, [f(1, a), f(2, b), f(1, c)], _), sort(1, @>, [f(1, a), f(2, b), f(1, c)], _),
    keysort([b-1, a-2, b-0], _), keysort([a], _), predsort(by_length, [ccc, a, bb, dd], _),
    maplist(atom, [a]), maplist(succ, [1, 2], _), maplist(add, [1], [2], _), foldl(add, [1, 2], 0, _),
    include(atom, [a, 1], _), exclude(atom, [a, 1], _), partition(atom, [a, 1], _, _)
]).
goals([
    intersection([a, b, c], [c, a], _), subtract([a, b, c], [b], _), union([a, b], [c, a], _),
    subset([a], [b, a]), subset([c], [a]), is_set([a, b]), is_set([a, a]), list_to_set([b, a, b], _),
    is_ordset([a, b]), is_ordset([b, a]), is_ordset(a), list_to_ord_set([b, a], _), ord_empty(_),
    ord_memberchk(b, [a, b]), ord_memberchk(a, [b]), ord_union([a, c], [b, c, d], _),
    ord_union([[b], [a, b]], _), ord_intersection([a, b, d], [b, c, d], _),
    ord_subtract([a, b, d], [b, c], _), ord_subset([b], [a, b]), ord_subset([c], [a, b]),
    ord_disjoint([a], [b]), ord_intersect([a], [a]), ord_symdiff([a, b], [b, c], _),
    ord_add_element([a, c], b, _), ord_del_element([a, b], a, _)
]).
goals([
    between(1, 3, _), between(3, 1, _), between(1, inf, 5), once(between(1, inf, _)),
    between(1, a, _), between(_, 2, _), between(1, 3, a), succ(1, _), succ(_, 1), succ(_, 0),
    succ(a, _), succ(-1, _), plus(1, _, 3), plus(1, 2, _), abs(-2, _), _ is _ + 1, _ is a, _ is f(1),
    _ is [1] + "a", 1 < a, 1 =:= 1.0, 2 =\= 2, 1 =< 1, 2 >= 3, 2 > 1.5, 1.0 is 1, _ is pi + e,
    _ is inf, 9223372036854775807 < 9223372036854775807 + 1
]).
goals([
    atom_codes(ab, _), atom_codes(_, [49]), atom_chars(12, _), atom_chars(_, [a, é]), atom_chars(_, _),
    char_code(a, _), char_code(_, 98), atom_string(1.5, _), atom_string(_, "a"), string_codes(_, [97]),
    string_chars("ab", _), string_to_atom("a", _), number_string(_, "42"), upcase_atom('aé b', _),
    downcase_atom('AB', _), atom_length(été, _), atom_length(_, _), string_length("", _),
    number_codes(_, `-12`), number_codes(_, `1x`), number_codes(1.5, _), number_chars(_, ['1', '2']),
    atom_number('0x1A', _), atom_number('1e3', _), atom_number(a, _), atom_number('+3', _),
    name(_, `12`), name(_, `a1`), name(7, _), term_to_atom(f('A', 1 + 2), _),
    term_to_atom(_, 'g(X, Y, X)'), atom_concat(a, 1, _), atom_concat(_, _, ab), atom_concat(_, b, ab),
    atom_concat(a, _, ab), atom_concat(a, _, _), string_concat(a, "b", _), string_concat(_, "b", "ab"),
    sub_atom(abc, _, _, _, _), sub_atom(ababa, _, _, _, aba), sub_atom(abc, _, 1, 0, _),
    sub_atom(abc, 1, _, 1, _), sub_atom(abc, 5, _, _, _), sub_string("abc", 0, 2, _, _),
    atomic_list_concat([a, 1, "s"], _), atomic_list_concat([a, b], ', ', _),
    atomic_list_concat(_, ',', 'a,,b'), atomic_list_concat([a, _], _), concat_atom([a, b], _)
]).
goals([
    phrase(digits(_), `12a`, _), phrase(greeting, _), phrase(greeting, [hello, moon]),
    phrase(twice(name), _), phrase(( name, [x] ), _), phrase(optional, [a, b], _)
]).

digits([D|Ds]) --> [D], { D >= 0'0, D =< 0'9 }, !, digits(Ds).
digits([]) --> [].
greeting --> [hello], \+ [nobody], name.
name --> [world] | "x".
twice(Part) --> Part, Part.
optional --> ( [a] -> [b] ; [] ).
