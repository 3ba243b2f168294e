//! The reader and the writer on inputs whose answers are known.

use inducta_prolog::{Clause, MAX_NESTING, Operators, Reader, Terms, Writer, parse_term};

fn rewritten(text: &str) -> String {
    let terms = Terms::new();
    match parse_term(text, &terms, &Operators::standard()) {
        Ok(read) => Writer::new(&terms).names(&read.names).term(&read.term),
        Err(error) => error.to_string(),
    }
}

/// Each sentence of `text` as `line: term`, or its error.
fn sentences(text: &str) -> Vec<String> {
    let (terms, operators) = (Terms::new(), Operators::standard());
    let mut reader = Reader::new(text, "t.pl");
    let shown = std::iter::from_fn(|| reader.read(&terms, &operators)).map(|read| match read {
        Ok(read) => format!("{}: {}", read.line, Writer::new(&terms).term(&read.term)),
        Err(error) => error.to_string(),
    });
    shown.collect()
}

#[test]
fn terms_are_written_as_writeq_writes_them() {
    for (text, written) in [
        ("f(X, 'a b', \"s\", [1, -2.50|T], {x, y}).", "f(X,'a b',\"s\",[1,-2.5|T],{x,y})"),
        ("a :- b, \\+ (c ; d), X is 1 - -1", "a:-b,\\+ (c;d),X is 1- -1"),
        ("[-(1), - 1, -(-1), -a, 1 - (2 - 3), - = x]", "[- 1,- 1,- -1,-a,1-(2-3),(-)=x]"),
        ("[0'a, 0x1F, 2'11, 1_000, 1e22, `ab`]", "[97,31,3,1000,1.0e+22,[97,98]]"),
        ("-9223372036854775808 - 9223372036854775808", "-9223372036854775808-9223372036854775808"),
        ("p(a). q(b)", "syntax error: there is more after the full stop"),
        ("'don''t\\n' + é + 'É'", "'don\\'t\\n'+é+'É'"),
    ] {
        assert_eq!(rewritten(text), written);
    }
}

#[test]
fn layout_does_not_change_what_is_read() {
    let clean = sentences("a(1).\n\nb('x\ny').\n");
    assert_eq!(clean, ["1: a(1)", "3: b('x\\ny')"]);
    assert_eq!(sentences("\u{feff}a( 1 ).% one\r\n/* two */\r\nb('x\r\ny')."), clean);
}

#[test]
fn an_error_names_its_line_and_reading_resumes() {
    assert_eq!(
        sentences("a(1)\nb(2).\nc(3).\nd(o'neil).\ne(5).\nf(6)"),
        [
            "t.pl:2: syntax error: expected an operator or a full stop, but found `b` (in the \
             clause that starts on line 1)",
            "3: c(3)",
            "t.pl:4: syntax error: this ' is never closed",
            "5: e(5)",
            "t.pl:6: syntax error: expected an operator or a full stop, but found the end of the \
             text",
        ]
    );
}

#[test]
fn long_bodies_and_lists_need_no_stack() {
    let text = format!("h([{}X]):-{}q", "X,".repeat(100_000), "p(X),".repeat(100_000));
    assert_eq!(rewritten(&text), text);
    let terms = Terms::new();
    let read = || parse_term(&text, &terms, &Operators::standard()).unwrap().term;
    assert!(read() == read());
    assert_eq!(Clause::from_term(&terms, &read()).unwrap().body.len(), 100_001);
}

#[test]
fn nesting_has_a_stated_limit() {
    let nested = |depth| format!("{}X{}", "s(".repeat(depth), ")".repeat(depth));
    assert_eq!(rewritten(&nested(MAX_NESTING)), nested(MAX_NESTING));
    assert_eq!(
        rewritten(&nested(MAX_NESTING + 1)),
        "syntax error: terms may nest at most 2000 deep"
    );
}

#[test]
fn plain_facts_read_as_they_do_in_brackets() {
    let (deep, long) =
        (format!("{}0{}", "s(".repeat(17), ")".repeat(17)), format!("{:?}", [7; 16]));
    let flat = [
        "a",
        "'B c'",
        "f(g(-1, [x]), [])",
        "- 1",
        "2.5",
        "-",
        "'x\ny'",
        "\"s\"",
        " b",
        "c ",
        "X",
        "é",
    ];
    let nested = [
        "-(1)",
        "f (a)",
        "[a|b]",
        "[ ]",
        "[[], [a, [b]]]",
        "[](a)",
        "'[]'",
        "f(a-b)",
        "f(X)",
        "1(a)",
        "f()",
        "[a)",
        "f(a]",
        &deep,
        &long,
    ];
    let args = [&flat[..], &nested].concat();
    let text = |open: &str, close: &str| -> String {
        let fact = |n: usize| {
            let (first, second) = (args[n % 5], args[n * n / 300 % args.len()]);
            format!("{open}p{}({first},{second}){close}.{}", n % 3, ["\n", " ", "%\n\n"][n % 3])
        };
        (0..3000).map(fact).collect()
    };
    assert_eq!(sentences(&text("", "")), sentences(&text("(", ")")));
}

#[test]
fn a_ground_rule_is_read_as_the_parser_reads_it_or_not_at_all() {
    let long = format!("h(a):-{}q([1,2]).", "p(f(x), -1), r(y),\n".repeat(500));
    let rules = [
        &long,
        "h(a) :- p(a) , q(b) .",
        "h(a) :- ','(p(a), q(b)).",
        "h(a) :- p(X).",
        "h(a), p(a).",
        "h(a) :- p(a) :- q(a).",
        "h(a) :- p(a); q(a).",
        "h(a).",
    ];
    for (number, rule) in rules.into_iter().enumerate() {
        let (mut terms, operators) = (Terms::new(), Operators::standard());
        let mut reader = Reader::new(format!("{rule}\nlast."), "");
        let literals = reader.read_ground_rule(&mut terms);
        assert_eq!(literals.is_some(), number < 2, "{rule}");
        if let Some(literals) = literals {
            let term = parse_term(rule, &terms, &operators).unwrap().term;
            let Clause { head, body } = Clause::from_term(&terms, &term).unwrap();
            assert!(
                literals
                    .into_iter()
                    .map(inducta_prolog::Term::from)
                    .eq([head].into_iter().chain(body))
            );
        } else {
            reader.read(&terms, &operators);
        }
        assert_eq!(
            reader.read(&terms, &operators).unwrap().unwrap().line,
            rule.lines().count() + 1
        );
    }
}

#[test]
fn a_span_is_the_text_of_its_sentence_even_after_freeing() {
    let (text, terms) = ("p(a). % c\n q(X) :-\n r(X).\n".repeat(60_000), Terms::new());
    let (mut reader, operators) = (Reader::new(text.clone(), ""), Operators::standard());
    for expected in ["p(a).", "q(X) :-\n r(X)."].iter().cycle().take(120_000) {
        reader.read(&terms, &operators).unwrap().unwrap();
        assert_eq!(&text[reader.span()], *expected);
    }
}

#[test]
fn a_nan_has_no_sign() {
    let terms = Terms::new();
    let read = |text| parse_term(text, &terms, &Operators::standard()).unwrap().term;
    assert_eq!(read("a(-1.5NaN)"), read(&rewritten("a(-1.5NaN)")));
    assert_eq!(rewritten("a(-1.0Inf)"), "a(-1.0Inf)");
}
