//! Prolog text. Each sentence reads back from what is written for it, with or without the short ways.

#![no_main]

use inducta_prolog::{Clause, Operators, Reader, Term, Terms, Writer, parse_term};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut terms, operators) = (Terms::new(), Operators::standard());
    let mut reader = Reader::new(text, "");
    while let Some(sentence) = reader.read_mut(&mut terms, &operators) {
        let Ok(sentence) = sentence else { continue };
        let read = |text: &str| parse_term(text, &terms, &operators).map(|again| again.term);
        let written = Writer::new(&terms).term(&sentence.term);
        assert_eq!(read(&written).as_ref(), Ok(&sentence.term), "`{written}`");
        // Brackets send a fact through the parser.
        let own = &text[reader.span()];
        let bracketed = format!("({} )", &own[..own.len() - 1]);
        assert_eq!(read(&bracketed).as_ref(), Ok(&sentence.term), "`{bracketed}`");
    }
    if let Some(literals) = Reader::new(text, "").read_ground_rule(&mut terms) {
        let parsed = Reader::new(text, "").read(&terms, &operators).unwrap().unwrap();
        let Clause { head, body } = Clause::from_term(&terms, &parsed.term).unwrap();
        assert!(literals.into_iter().map(Term::from).eq([head].into_iter().chain(body)));
    }
});
