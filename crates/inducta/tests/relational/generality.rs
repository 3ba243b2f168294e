//! Learning from positives alone, when the head has two arguments.

use super::*;

#[test]
fn a_link_alone_is_too_general() {
    let parents = (10..70).flat_map(|child| [(child / 2, child), (child / 3, child)]);
    let facts: String = parents.clone().map(|(a, b)| format!("parent(p{a}, p{b}).\n")).collect();
    let males: String = (0..70).step_by(2).map(|n| format!("male(p{n}).\n")).collect();
    let sons = parents.filter(|(_, child)| child % 2 == 0);
    let sons: String = sons.map(|(a, b)| format!("son(p{a}, p{b}).\n")).collect();
    for head in ["son(+p, -p)", "son(+p, +p)"] {
        let modes =
            format!(":- modeh(*, {head}). :- modeb(*, parent(+p, -p)). :- modeb(1, male(+p)).");
        let folder = Folder::with(&[("t.b", &format!("{modes}\n{facts}{males}")), ("t.f", &sons)]);
        let learned = learn(&folder.path("t.b"), Method::Auto);
        assert_has(prolog(&learned.model), "male(P2)");
        assert_eq!(
            (learned.report.size.conditions, learned.report.training.train_accuracy),
            (2, 1.0)
        );
    }
}
