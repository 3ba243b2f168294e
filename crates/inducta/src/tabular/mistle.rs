//! Mistle on a table: columns into variables, and the learned clauses back into the table's words.

use inducta_cnf::{Lists, Lit, Settings, Theory};
use inducta_table::Condition;
use itertools::Itertools;

use super::dataset::Sample;
use super::saved::{List, Outcome, Rule, Semantics, TableTheory, Term};
use super::variables::{Variable, interpretations, variables};
use crate::examples::Fitted;
use crate::{Method, Options};

pub(super) fn fit(sample: &Sample, options: &Options) -> Result<Fitted<TableTheory>, String> {
    if sample.classes.len() != 2 {
        let (target, classes) = (sample.target, sample.classes.len());
        return Err(format!(
            "Mistle tells two classes apart, and `{target}` has {classes}; --method rules takes any number"
        ));
    }
    if sample.weights.is_some() {
        return Err("Mistle takes no weights; --method rules does".into());
    }
    if let Some(absent) = (0..2).find(|class| !sample.labels.contains(class)) {
        return Err(format!(
            "Mistle needs rows of both classes, and a fold leaves none of `{}`",
            sample.classes[absent as usize]
        ));
    }
    let values = sample.columns.iter().map(|column| &column.values).collect_vec();
    let variables = values
        .iter()
        .enumerate()
        .flat_map(|(column, values)| variables(column, values, &sample.labels))
        .collect_vec();
    let mut rows = [Lists::new(), Lists::new()];
    for (row, &label) in
        interpretations(&variables, &values, sample.labels.len()).into_iter().zip(&sample.labels)
    {
        rows[label as usize].push(row);
    }
    let Options { lossless, distinct, min_support, max_rules, max_conditions, .. } = *options;
    let settings = Settings { lossless, distinct, min_support, max_rules, max_conditions };
    let learned =
        inducta_cnf::learn(variables.len(), [&rows[0], &rows[1]], &settings, &options.control);
    let learned = learned.map_err(|error| error.to_string())?;

    let mut definitions = Vec::new();
    let rejected = learned.rejected as u32;
    let theories = [(&learned.theory, rejected)]
        .into_iter()
        .chain(learned.other.as_ref().zip(Some(1 - rejected)));
    let lists = theories
        .map(|(cnf, class)| as_list(sample, &variables, cnf, class, &mut definitions))
        .collect();
    let mut theory = TableTheory::assemble(sample, Semantics::Satisfiability, definitions, lists);
    theory.lists.iter_mut().flat_map(List::outcomes_mut).for_each(estimate_probabilities);

    let empty = "no rule saves more bits than it costs, so every row gets one class";
    let warnings = theory.lists[0].rules.is_empty().then(|| empty.into()).into_iter().collect();
    Ok(Fitted { theory, method: Method::Mistle, bits: learned.bits, undecided: 0, warnings })
}

/// The rules of `cnf`, which rejects `class`. Its invented predicates are added to `definitions`.
fn as_list(
    sample: &Sample,
    variables: &[Variable],
    cnf: &Theory,
    class: u32,
    definitions: &mut Vec<Vec<Vec<Term>>>,
) -> List {
    let own = cnf.definitions();
    let mut index_of = vec![0; cnf.invented()];
    for (index, definition) in (definitions.len()..).zip(&own) {
        index_of[definition.variable - variables.len()] = index;
    }
    let term = |literal: &Lit| match variables.get(literal.var()) {
        Some(Variable { column, tests }) => Term::test(
            sample,
            &Condition { column: *column, test: tests[usize::from(literal.value())].clone() },
        ),
        None => Term::invented(index_of[literal.var() - variables.len()]),
    };
    let terms = |literals: &Vec<Lit>| literals.iter().map(term).collect_vec();
    definitions
        .extend(own.iter().map(|definition| definition.alternatives.iter().map(terms).collect()));
    let outcome = |class| Outcome::new(class, vec![0.5; 2]);
    let rules = cnf
        .rules()
        .into_iter()
        .map(|rule| Rule { terms: terms(&rule.conditions), outcome: outcome(class) });
    List { rules: rules.collect(), otherwise: outcome(1 - class) }
}

/// The Krichevsky-Trofimov estimate, from the rows that the rule decided.
fn estimate_probabilities(outcome: &mut Outcome) {
    let right = (outcome.right as f64 + 0.5) / (outcome.covered as f64 + 1.0);
    outcome.probabilities =
        if outcome.class == 0 { vec![right, 1.0 - right] } else { vec![1.0 - right, right] };
}
