//! Mistle on a table: columns into variables, and the learned clauses back into the table's words.

use inducta_cnf::{Learned, Lists, Lit, Settings, Stage, Theory};
use inducta_table::Condition;
use itertools::Itertools;

use super::dataset::Sample;
use super::saved::{List, Outcome, Rule, Semantics, TableTheory, Term};
use super::variables::{Variable, interpretations, variables};
use crate::examples::Fitted;
use crate::{Method, Options, Step, Trace, Traced};

pub(super) fn fit(sample: &Sample, options: &Options) -> Result<Fitted<TableTheory>, String> {
    if sample.classes.len() != 2 {
        let (target, classes) = (sample.target, sample.classes.len());
        return Err(format!(
            "Only binary classification is supported. Mistle tells two classes apart, and `{target}` has {classes}; \
             --method rules takes any number"
        ));
    }
    let Some(weights) = &sample.weights else { return fit_unweighted(sample, options) };
    if options.lossless || options.distinct {
        return Err(
            "weights cannot go with --lossless or --distinct, which count no row twice".into()
        );
    }
    let mut fitted =
        fit_unweighted(&sample.take(&in_proportion(weights, &sample.labels)), options)?;
    fitted.theory.count_rows(sample);
    Ok(fitted)
}

/// As many rows as there are of any weight, each repeated or left out in proportion to its weight.
/// A class, however light, keeps a row.
fn in_proportion(weights: &[f64], labels: &[u32]) -> Vec<usize> {
    let counted = weights.iter().filter(|&&weight| weight > 0.0).count();
    let scale = counted as f64 / weights.iter().sum::<f64>();
    let (mut rows, mut owed) = (Vec::with_capacity(counted), 0.5);
    for (row, weight) in weights.iter().enumerate() {
        owed += weight * scale;
        rows.resize(owed as usize, row);
    }
    for class in 0..2 {
        if rows.iter().all(|&row| labels[row] != class) {
            rows.extend(labels.iter().position(|&label| label == class));
        }
    }
    rows
}

fn fit_unweighted(sample: &Sample, options: &Options) -> Result<Fitted<TableTheory>, String> {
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
    let (bits, trace) = (learned.bits, trace(&learned, &theory));
    Ok(Fitted { theory, method: Method::Mistle, bits, trace, undecided: 0, warnings })
}

fn trace(learned: &Learned, theory: &TableTheory) -> Trace {
    if learned.steps.is_empty() {
        return Trace::of_ends(
            theory.lists.iter().map(|list| list.rules.len()).sum(),
            learned.bits,
        );
    }
    // With no rules, only the rows of the class to be rejected are errors.
    let start = Step { label: "every row listed".into(), theory: 0.0, errors: learned.bits.data };
    let changed = learned
        .steps
        .iter()
        .dedup_by(|a, b| a.rules == b.rules && (a.bits.total() - b.bits.total()).abs() < 1e-6);
    let steps = changed.map(|step| {
        let stage = match step.stage {
            Stage::Covering => "",
            Stage::Revising => "revised",
            Stage::Polishing => "polished",
            Stage::Factoring => "factored",
        };
        Step::new(step.rules, stage, step.bits)
    });
    Trace { of: Traced::Search, steps: [start].into_iter().chain(steps).collect() }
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
