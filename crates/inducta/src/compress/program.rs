//! Shortening a Prolog program. Only the text of the rules that change is replaced.

use std::ops::Range;
use std::path::Path;

use cpu_time::ProcessTime;
use inducta_base::{Control, InputError, read_bytes, read_text};
use inducta_invent::{Licence, Rule, Shortened, Survey, shorten};
use inducta_prolog::{Clause, Functor, Loader, Program, Reader, Term, Value, Writer, atom};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Compressed, Savings, for_searching, fraction_saved};
use crate::relational::{full_stop, variable_names, write_clause};
use crate::text::counted;

/// A sentence of the file.
struct Written {
    span: Range<usize>,
    names: Vec<String>,
    line: usize,
    /// `None` for a directive or a grammar rule.
    clause: Option<Clause>,
}

struct File<'a> {
    text: &'a str,
    program: &'a Program,
    sentences: Vec<Written>,
}

pub(super) fn compress(path: &Path, control: &Control) -> Result<Compressed, InputError> {
    let (text, mut loader) = (read_text(path)?, Loader::new());
    loader.consult_text(&*text, path, &mut |_| Ok(false))?;
    let program = loader.finish();
    let (file, terms) = File::read(&text, path, &program)?;

    let (start, control) = (ProcessTime::now(), &for_searching(control));
    let texts = file.sentences.iter().map(|written| &text[written.span.clone()]).collect_vec();
    let mut survey = Survey::new(&program, &terms, &texts);
    for (licence, own) in survey.licences.iter_mut().zip(texts) {
        if matches!(licence, Licence::Exact | Licence::Free) && has_comment_mark(own) {
            *licence = Licence::Refused("may have a comment inside it");
        }
    }
    let rules = file.rules(&survey.licences);
    let given = rules.iter().map(|rule| rule.origin).collect_vec();
    let is_taken = |name: &str| program.terms().find(Value::Atom(name)).is_some();
    let short = shorten(&survey.background, rules, None, is_taken, control);
    let fit_cpu_seconds = start.elapsed().as_secs_f64();

    let size = |clause: &Clause| 1 + clause.body.len();
    let old = file.sentences.iter().filter_map(|written| written.clause.as_ref()).collect_vec();
    let gone = given.iter().filter_map(|&place| file.sentences[place].clause.as_ref());
    let new = short.all_rules().map(|rule| size(&rule.clause)).collect_vec();
    let before: usize = old.iter().copied().map(size).sum();
    let after = before + new.iter().sum::<usize>() - gone.map(size).sum::<usize>();
    let figures = Savings {
        literals_before: before,
        literals_after: after,
        clauses_before: old.len(),
        clauses_after: old.len() + new.len() - given.len(),
        invented: short.definitions.len(),
        compression: fraction_saved(before, after),
        fit_cpu_seconds,
        warnings: file.refusals(&survey.licences),
        invention: "invented predicate",
    };
    // SWI-Prolog takes a file's encoding from its byte order mark, which reading has removed.
    let marked = matches!(read_bytes(path)?[..], [0xEF, 0xBB, 0xBF, ..] | [0xFE | 0xFF, ..]);
    let mark = if marked { "\u{feff}" } else { "" };
    let text = format!("{mark}{}", file.rewritten(&given, &short));
    Ok(Compressed { text, figures, files: program.files().to_vec() })
}

fn has_comment_mark(text: &str) -> bool {
    text.contains('%') || text.contains("/*")
}

impl<'a> File<'a> {
    fn read(
        text: &'a str,
        path: &Path,
        program: &'a Program,
    ) -> Result<(Self, Vec<Term>), InputError> {
        let (terms, mut reader) = (program.terms(), Reader::new(text, path));
        let (mut sentences, mut all) = (Vec::new(), Vec::new());
        while let Some(sentence) = reader.read(terms, program.operators()).transpose()? {
            let clause = match sentence.term.functor(terms).map(|own| (own.name, own.arity)) {
                Some((atom::END_OF_FILE, 0)) => break,
                Some((atom::NECK | atom::QUERY, 1) | (atom::GRAMMAR_ARROW, 2)) => None,
                _ => Clause::from_term(terms, &sentence.term).ok(),
            };
            let (span, names, line) = (reader.span(), sentence.names, sentence.line);
            sentences.push(Written { span, names, line, clause });
            all.push(sentence.term);
        }
        Ok((Self { text, program, sentences }, all))
    }

    fn rules(&self, licences: &[Licence]) -> Vec<Rule> {
        let rule = |(origin, (written, licence)): (usize, (&Written, &Licence))| {
            matches!(licence, Licence::Exact | Licence::Free).then_some(())?;
            let (clause, labels) = (written.clause.clone()?, written.names[..].into());
            let free = *licence == Licence::Free;
            Some(Rule { clause, labels, origin, free, cover: Default::default() })
        };
        self.sentences.iter().zip(licences).enumerate().filter_map(rule).collect()
    }

    /// A line for each reason to leave rules alone.
    fn refusals(&self, licences: &[Licence]) -> Vec<String> {
        let refused = licences.iter().zip(&self.sentences).filter_map(|pair| match pair {
            (Licence::Refused(why), written) => Some((*why, written.line)),
            _ => None,
        });
        let counts = refused.clone().map(|(why, _)| why).counts();
        let say = |(why, line): (&str, usize)| {
            let rules = counted(counts[why], "rule");
            format!("left {rules} alone, from line {line} on: such a rule {why}")
        };
        refused.unique_by(|(why, _)| *why).map(say).collect()
    }

    /// The text, with `short` in place of the sentences numbered in `given`.
    fn rewritten(&self, given: &[usize], short: &Shortened) -> String {
        let kept: FxHashMap<usize, &Rule> =
            short.rules.iter().map(|own| (own.origin, own)).collect();
        let mut edits = Vec::new();
        for &place in given {
            let Written { span, clause, .. } = &self.sentences[place];
            match kept.get(&place) {
                Some(rule) if Some(&rule.clause) == clause.as_ref() => {}
                Some(rule) => {
                    let gap = if self.text[span.clone()].contains('\n') { "\n    " } else { " " };
                    edits.push((span.clone(), self.clause_text(rule, gap)));
                }
                None => edits.push((self.with_its_line(span), String::new())),
            }
        }
        for (user, clauses) in &short.definitions {
            let text = clauses.iter().map(|rule| self.clause_text(rule, "\n    ")).join("\n");
            let at = self.after_predicate(short.rules[*user].origin);
            let gap = if self.text[..at].ends_with('\n') { "" } else { "\n" };
            edits.push((at..at, format!("{gap}\n% invented\n{text}\n")));
        }
        edits.sort_by_key(|(span, _)| (span.start, span.end));
        let line_end = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let (mut text, mut done) = (String::new(), 0);
        for (span, new) in edits {
            text += &self.text[done..span.start];
            text += &new.replace('\n', line_end);
            done = span.end;
        }
        text + &self.text[done..]
    }

    fn clause_text(&self, rule: &Rule, gap: &str) -> String {
        let labels = rule.labels.iter().map(|label| &**label).collect_vec();
        let names = variable_names(&rule.clause, &labels);
        let writer = Writer::new(self.program.terms()).operators(self.program.operators());
        let text = full_stop(write_clause(&writer.names(&names).spaced(), &rule.clause, gap));
        text.trim_end().into()
    }

    /// What is left of the line after `position`, with its end.
    fn rest_of_line(&self, position: usize) -> &str {
        self.text[position..].split_inclusive('\n').next().unwrap_or_default()
    }

    /// `span`, with the rest of its lines if they hold nothing else.
    fn with_its_line(&self, span: &Range<usize>) -> Range<usize> {
        let (before, after) = (&self.text[..span.start], self.rest_of_line(span.end));
        let before = before.trim_end_matches([' ', '\t']);
        let is_alone = (before.is_empty() || before.ends_with('\n')) && after.trim().is_empty();
        if is_alone { before.len()..span.end + after.len() } else { span.clone() }
    }

    /// The position after the run of one predicate's clauses that holds this sentence. A definition
    /// put there splits no predicate, and is loaded before any later directive runs.
    fn after_predicate(&self, place: usize) -> usize {
        let head = |written: &Written| -> Option<Functor> {
            written.clause.as_ref()?.head.functor(self.program.terms())
        };
        let (first, later) = (&self.sentences[place], &self.sentences[place..]);
        let end = later.iter().take_while(|own| head(own) == head(first)).last().unwrap_or(first);
        let rest = self.rest_of_line(end.span.end);
        let ends_line = rest.trim().is_empty() || rest.trim_start().starts_with('%');
        end.span.end + if ends_line { rest.len() } else { 0 }
    }
}
