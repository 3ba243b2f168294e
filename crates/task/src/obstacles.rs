//! What a task lacks for learning. It is still read, since its background may serve a saved theory.

use inducta_base::{InputError, Place};

use crate::directives::Declarations;
use crate::paths::beside;
use crate::read::is_triple;
use crate::{Score, Task, Warning, bias};

impl Task {
    pub(crate) fn warn_of_no_negatives(&self) -> Option<Warning> {
        let meant = self.settings.score == Some(Score::PositivesOnly);
        let [positives, negatives] = self.class_counts();
        let file = beside(&self.path, "n");
        let lack = if is_triple(&self.path) && !file.exists() {
            format!("{} is missing", file.display())
        } else {
            "there are no negative examples".to_owned()
        };
        let cause = format!(
            "{lack}, so learning is from positives alone, and accuracy says only how many of them are covered"
        );
        (positives > 0 && negatives == 0 && !meant).then(|| Place::file(&self.path).error(cause))
    }

    pub(crate) fn find_obstacles(&self, declared: &Declarations) -> Vec<InputError> {
        let whole = Place::file(&self.path);
        let file = beside(&self.path, "f");
        if self.class_counts()[0] == 0 {
            return vec![match (is_triple(&self.path), file.exists()) {
                (true, false) => whole.error(format!("the file of positive examples, {}, is missing", file.display())),
                (true, true) => Place::file(file).error("there are no positive examples in it"),
                (false, _) => whole.error(
                    "there are no positive examples: expected `example(Atom, 1).` facts, or facts between `:- begin_in_pos.` and `:- end_in_pos.`",
                ),
            }];
        }
        let heads = || declared.modes.iter().filter(|own| own.head).map(|own| own.mode.predicate());
        let headless =
            self.targets.iter().enumerate().filter(|(_, target)| target.heads.is_empty());
        let mut obstacles: Vec<InputError> =
            headless
                .filter_map(|(index, target)| {
                    let first = self
                        .examples
                        .iter()
                        .chain(&self.test_examples)
                        .find(|example| example.target == index)?;
                    let (name, near) = (
                        self.indicator(target.predicate()),
                        bias::near(self, target.predicate(), heads()),
                    );
                    Some(first.place.error(format!(
                        "this is an example of `{name}`, which has no `modeh`{near}"
                    )))
                })
                .collect();
        if self
            .targets
            .iter()
            .all(|target| target.body.iter().all(|mode| target.is_recursive(mode)))
        {
            let cause = if declared.modes.iter().any(|own| own.body) {
                "no `modeb` can be used"
            } else {
                "there is no `modeb`"
            };
            obstacles
                .push(whole.error(format!("{cause}, so there is nothing to build a clause from")));
        }
        obstacles
    }
}
