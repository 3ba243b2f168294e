% Integers, atoms and strings.

between(Low, High, N) :-
    (   integer(Low), integer(High), var(N) -> Low =< High, '$between'(Low, High, N)
    ;   '$integer'(Low),
        ( High == inf -> true ; High == infinite -> true ; '$integer'(High) ),
        ( var(N) -> '$from'(Low, N) ; '$integer'(N), Low =< N, N =< High )
    ).
'$between'(Low, High, N) :-
    ( Low =:= High -> N = Low ; N = Low ; Next is Low + 1, '$between'(Next, High, N) ).
'$from'(Low, N) :- ( N = Low ; Next is Low + 1, '$from'(Next, N) ).

succ(N, Next) :-
    (   integer(N), N >= 0, var(Next) -> Next is N + 1
    ;   var(N) -> '$natural'(Next), Next > 0, N is Next - 1
    ;   '$natural'(N), '$natural'(Next), Next =:= N + 1
    ).

plus(A, B, Sum) :- ( var(A) -> A is Sum - B ; var(B) -> B is Sum - A ; Sum is A + B ).

abs(X, Y) :- Y is abs(X).
truncate(X, Y) :- Y is truncate(X).

% The comparisons of library(clpfd), for when there is nothing to wait for.
'#='(A, B) :- ( var(A) -> A is B ; var(B) -> B is A ; A =:= B ).
'#\\='(A, B) :- A =\= B.
'#<'(A, B) :- A < B.
'#>'(A, B) :- A > B.
'#=<'(A, B) :- A =< B.
'#>='(A, B) :- A >= B.

% '$convert'(A, KindOfA, B, KindOfB) makes B from A if A is known, and otherwise A from B.
'$convert'(A, KindOfA, B, KindOfB) :-
    ( nonvar(A) -> '$text'(atomic-KindOfB, A, B) ; '$text'(spelling-KindOfA, B, A) ).

atom_codes(Atom, Codes) :- '$convert'(Atom, atom, Codes, codes).
atom_chars(Atom, Chars) :- '$convert'(Atom, atom, Chars, chars).
atom_string(Atom, String) :- '$convert'(Atom, atom, String, string).
string_codes(String, Codes) :- '$convert'(String, string, Codes, codes).
string_chars(String, Chars) :- '$convert'(String, string, Chars, chars).
string_to_atom(String, Atom) :- '$convert'(String, string, Atom, atom).
number_string(Number, String) :- '$convert'(Number, number, String, string).
upcase_atom(Text, Atom) :- '$text'(atomic-upper, Text, Atom).
downcase_atom(Text, Atom) :- '$text'(atomic-lower, Text, Atom).
atom_length(Text, Length) :- '$length'(Text, Length).
string_length(Text, Length) :- '$length'(Text, Length).

char_code(Char, Code) :- atom_codes(Char, [Code]).

number_codes(Number, Codes) :- '$number'(Number, Codes, codes).
number_chars(Number, Chars) :- '$number'(Number, Chars, chars).
'$number'(Number, Text, Kind) :-
    (   \+ ground(Text) -> '$text'(atomic-Kind, Number, Text)
    ;   '$text'(spelling-number, Text, Read) -> Number = Read
    ;   throw(error(syntax_error(illegal_number), _))
    ).

atom_number(Atom, Number) :-
    (   var(Atom) -> '$text'(atomic-atom, Number, Atom)
    ;   number(Atom) -> '$type_error'(atom, Atom)
    ;   '$text'(atomic-number, Atom, Number)
    ).

name(Constant, Codes) :-
    ( var(Constant), '$text'(spelling-number, Codes, Constant) -> true ; atom_codes(Constant, Codes) ).

term_to_atom(Term, Atom) :- ( var(Atom) -> '$text'(term-atom, Term, Atom) ; '$text'(atomic-term, Atom, Term) ).

atom_concat(A, B, Whole) :- '$concat'(atom, A, B, Whole).
string_concat(A, B, Whole) :- '$concat'(string, A, B, Whole).
'$concat'(Kind, A, B, Whole) :-
    (   nonvar(A), nonvar(B) -> '$join'(atom, [A, B], '', Joined), '$same_text'(Kind, Joined, Whole)
    ;   nonvar(B) -> '$sub'(Kind, Whole, Cut, _, 0, B), '$sub'(Kind, Whole, 0, Cut, _, A)
    ;   '$sub'(Kind, Whole, 0, Cut, _, A), '$sub'(Kind, Whole, Cut, _, 0, B)
    ).
'$same_text'(Kind, Atom, Text) :-
    ( var(Text) -> '$text'(atomic-Kind, Atom, Text) ; '$text'(atomic-atom, Text, Atom) ).

sub_atom(Text, Before, Length, After, Part) :- '$sub'(atom, Text, Before, Length, After, Part).
sub_string(Text, Before, Length, After, Part) :- '$sub'(string, Text, Before, Length, After, Part).
'$sub'(Kind, Text, Before, Length, After, Part) :-
    '$length'(Text, Total),
    (   nonvar(Part)
    ->  '$length'(Part, Length), '$find'(Text, Part, Starts), member(Before, Starts),
        After is Total - Before - Length
    ;   ( nonvar(Length), nonvar(After) -> Before is Total - Length - After ; true ),
        between(0, Total, Before),
        Left is Total - Before,
        ( nonvar(After) -> Length is Left - After ; true ),
        between(0, Left, Length),
        After is Left - Length,
        '$slice'(Text, Before, Length, Atom), '$same_text'(Kind, Atom, Part)
    ).

atomic_list_concat(Parts, Whole) :- atomic_list_concat(Parts, '', Whole).
atomic_list_concat(Parts, Separator, Whole) :-
    (   ( ground(Parts) ; Separator == '' )
    ->  '$join'(atom, Parts, Separator, Joined), '$same_text'(atom, Joined, Whole)
    ;   '$find'(Whole, Separator, Starts), '$length'(Separator, Gap),
        '$split'(Starts, 0, Gap, Whole, Parts)
    ).
'$split'([], From, _, Whole, [Last]) :- sub_atom(Whole, From, _, 0, Last).
'$split'([Start|Starts], From, Gap, Whole, Parts) :-
    (   Start < From -> '$split'(Starts, From, Gap, Whole, Parts)
    ;   Length is Start - From, Next is Start + Gap, Parts = [Part|Rest],
        '$slice'(Whole, From, Length, Part), '$split'(Starts, Next, Gap, Whole, Rest)
    ).

concat_atom(Parts, Whole) :- atomic_list_concat(Parts, Whole).
concat_atom(Parts, Separator, Whole) :- atomic_list_concat(Parts, Separator, Whole).
