//! The names that Aleph and GILPS know, so that a setting which is not applied can be told from
//! one that is mistyped.

use super::Score;
use crate::Dialect;

/// Settings that are applied, under Aleph's names and then under those that only GILPS has.
const APPLIED: &str = "i clauselength nodes noise minacc minpos minposfrac minscore evalfn m depth \
    newvars language test_pos test_neg train_pos train_neg \
    clause_length maxneg minprec mincov max_clauses_per_theory maximum_singletons_in_clause \
    progolem_beam_width progolem_iteration_sample_size theory_construction cross_validation_folds \
    star_default_recall example_inflation positive_example_inflation negative_example_inflation";

/// Settings that only change what the original tools print or write.
const OUTPUT: &str = "verbosity verbose print record recordfile rulefile good goodfile check_good \
    portray_examples portray_hypothesis portray_literals portray_search output_theory_file version";

/// Settings that tune the original tools' own algorithms, or choose one that has no counterpart.
const FOREIGN: &str = "abduce best cache_clauselength caching check_redundant check_useless classes \
    clauselength_distribution clauses condition confidence construct_bottom dependent explore \
    gsamplesize interactive lazy_negs lazy_on_contradiction lazy_on_cost lookahead max_abducibles \
    max_features mingain mode_overlap_threshold moves nreduce_bottom openlist optimise_clauses \
    permute_bottom prior proof_strategy prooftime prune_tree refine refineop resample rls_type \
    samplesize scs_percentile scs_prob scs_sample search searchstrat skolemvars splitvars stage \
    store_bottom subsample subsamplesize temperature tree_type tries typeoverlap uniform_sample \
    updateback walk \
    bottom_early_stop cut_transformation determinate_transformation evaluate_negatives_first \
    max_uncompressive_examples min_resolutions minimum_singletons_in_clause \
    negative_reduction_effort negative_reduction_measure progolem_bypass_coverage_iters \
    progolem_initial_pairs_sample progolem_mode progolem_negative_sample_per_iteration \
    progolem_refinement_operator progolem_stochastic_beam progolem_tournament_size \
    randomize_recall recall_bound_on_evaluation remove_negatives sample smart_coverage \
    sort_mode_declarations srmg_heuristic";

/// Settings whose place an option takes.
const OPTIONS: [(&str, &str); 5] = [
    ("searchtime", "--time-limit"),
    ("threads", "--threads"),
    ("random_seed", "--seed"),
    ("engine", "--method"),
    ("clause_evaluation", "--engine"),
];

/// Every name that either tool knows, the applied ones first.
pub(super) fn known() -> impl Iterator<Item = &'static str> {
    let lists = [APPLIED, OUTPUT, FOREIGN].into_iter().flat_map(str::split_whitespace);
    lists.chain(OPTIONS.map(|(name, _)| name))
}

/// Whether either tool knows the name.
pub(crate) fn is_setting(name: &str) -> bool {
    known().any(|known| known == name)
}

/// Why a setting that either tool knows is not applied; `None` if it is applied or unknown.
pub(super) fn why_not_applied(name: &str) -> Option<String> {
    let within = |list: &str| list.split_whitespace().any(|known| known == name);
    if let Some((_, option)) = OPTIONS.iter().find(|(known, _)| *known == name) {
        Some(format!("use {option}"))
    } else if within(OUTPUT) {
        Some("it only changes what the original tool prints or writes".to_owned())
    } else {
        within(FOREIGN).then(|| "the searches here have no counterpart to it".to_owned())
    }
}

/// The values of `evalfn` that are applied.
pub(super) fn scores(dialect: Dialect) -> Vec<(&'static str, Score)> {
    let mut scores = vec![
        ("coverage", Score::Coverage),
        ("compression", Score::Compression),
        ("laplace", Score::Laplace),
        ("mestimate", Score::MEstimate),
        ("wracc", Score::WeightedRelativeAccuracy),
        ("posonly", Score::PositivesOnly),
    ];
    scores.extend(match dialect {
        Dialect::Aleph | Dialect::Popper => {
            [("accuracy", Score::Accuracy), ("auto_m", Score::MEstimate)]
        }
        // GILPS's accuracy is (P + uncovered negatives) / all, which ranks clauses as P - N does.
        Dialect::Gilps => [("precision", Score::Accuracy), ("accuracy", Score::Coverage)],
    });
    scores
}

/// The other values of `evalfn` that either tool knows.
pub(super) const FOREIGN_SCORES: &str = "pbayes entropy gini sd mse user f compression_ratio \
    sensitivity recall specificity precision wprecision corpredneg f1score correlation support \
    novelty auto_m";

/// The value of `evalfn` that means `score`.
pub(super) fn of_score(score: Score, dialect: Dialect) -> &'static str {
    let named = scores(dialect).into_iter().find(|(_, named)| *named == score);
    named.expect("every score has a name in each dialect").0
}
