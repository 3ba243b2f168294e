//! The page shows figures that were really recorded, and keeps the user's text as text.

use inducta::{Format, Model, Options, ReadOptions};
use itertools::Itertools;

use crate::random;
use crate::support::{csv, every_learner, learn, orders, source};

#[test]
fn a_model_keeps_its_confusion_matrix_and_its_trace() {
    let text = csv(&orders(400, 1), ",");
    for options in every_learner() {
        let model = Model::from_json(&learn(&text, &options).model.to_json()).unwrap();
        let training = model.training();
        let evaluation = model.evaluate(source(&text), &ReadOptions::default(), &options);
        let mut counted = evaluation.unwrap().confusion;
        counted.values_mut().for_each(|row| row.retain(|_, count| *count > 0));
        assert_eq!(training.confusion, Some(counted));

        let steps = &training.trace.as_ref().unwrap().steps;
        let (first, last) = (&steps[0], steps.last().unwrap());
        assert!(first.theory == 0.0 && (first.errors - training.bits.data).abs() < 1e-6);
        assert!((last.theory - training.bits.theory).abs() < 1e-6, "{options:?}");
        assert!((last.errors - training.bits.errors).abs() < 1e-6, "{options:?}");
        let page = model.show(Format::Html).unwrap();
        assert!(page.contains(&format!("{:.0} + {:.0} =", last.theory, last.errors)));
        assert!(page.contains(&model.to_html_fragment()));
    }
}

#[test]
fn a_step_costs_what_a_theory_of_those_rules_does() {
    let rows = (0..300).map(|row| format!("{},{}\n", ["a", "b", "c"][row % 3], row % 3));
    let text = format!("letter,class\n{}", rows.format(""));
    let learned = |max_rules| learn(&text, &Options { max_rules, ..Options::default() }).report;
    let (whole, cut) = (learned(None).training, learned(Some(1)).training.bits);
    let steps = whole.trace.unwrap().steps;
    assert_eq!(steps.iter().map(|it| &it.label).collect_vec(), ["no rules", "1 rule", "2 rules"]);
    assert!((steps[1].theory - cut.theory).abs() + (steps[1].errors - cut.errors).abs() < 1e-6);
}

#[test]
fn the_users_text_stays_text_and_every_link_has_a_target() {
    let mut links = 0;
    for seed in 0..12 {
        let page = random::model(seed).show(Format::Html).unwrap();
        assert!(!page.contains("<script") && !page.contains("http:") && !page.contains("src="));
        assert!(!page.contains(random::CLASSES[0]));
        for link in page.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()) {
            assert_eq!(page.matches(&format!("id=\"{}\"", &link[1..])).count(), 1, "{link}");
            links += 1;
        }
    }
    assert!(links > 20);
    let text = csv(&orders(400, 1), ",").replace("late", "<script>x</script>");
    let text = text.replace("outcome", "</title><script>");
    let page = learn(&text, &Options::default()).model.show(Format::Html).unwrap();
    assert!(!page.contains("<script") && page.contains("&#60;script&#62;x"));
}

#[test]
fn a_fragment_styles_nothing_outside_itself() {
    let fragment = random::model(0).to_html_fragment();
    let styles = fragment.split("<style>").nth(1).unwrap().split("</style>").next().unwrap();
    let selectors = styles.lines().filter_map(|line| Some(line.split_once('{')?.0));
    let selectors = selectors.flat_map(|list| list.split(',')).map(str::trim).collect_vec();
    assert!(selectors.len() > 20);
    assert!(selectors.iter().all(|own| own.starts_with(".inducta") || own.starts_with('@')));
}
