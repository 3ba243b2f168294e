//! The phrases that messages are built from, and names that differ from those taken.

use std::fmt::Display;

/// "1 rule", "2 rules".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// At most `shown` of `names`, in backticks, and how many more there are.
pub fn some_of(names: impl ExactSizeIterator<Item: Display>, shown: usize) -> String {
    let more = names.len().saturating_sub(shown);
    let listed = names.take(shown).map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
    if more == 0 { listed } else { format!("{listed} and {more} more") }
}

/// "; did you mean `name`?" for the known name nearest to `wrong`, or nothing if none is near.
pub fn did_you_mean<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> String {
    let wrong = wrong.to_lowercase();
    let distance = |name: &S| strsim::osa_distance(&wrong, &name.as_ref().to_lowercase());
    let near = known.into_iter().filter(|name| distance(name) <= wrong.chars().count().div_ceil(4));
    near.min_by_key(distance)
        .map_or_else(String::new, |name| format!("; did you mean `{}`?", name.as_ref()))
}

/// The first that `is_free` of `stem` itself, and then `stem`, `gap` and a number from 2 up.
pub fn free_name(stem: &str, gap: &str, mut is_free: impl FnMut(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}{gap}{number}"));
    let mut names = std::iter::once(stem.to_owned()).chain(numbered);
    names.find(|name| is_free(name)).expect("numbers do not run out")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_name_is_suggested() {
        let known = ["nodes", "clauselength"];
        assert_eq!(did_you_mean("clauselenght", known), "; did you mean `clauselength`?");
        assert_eq!(did_you_mean("verbosity", known), "");
    }

    #[test]
    fn a_long_list_is_cut_and_the_rest_counted() {
        assert_eq!(some_of(1..3, 2), "`1`, `2`");
        assert_eq!(some_of(1..6, 2), "`1`, `2` and 3 more");
    }

    #[test]
    fn a_name_is_numbered_only_if_it_is_taken() {
        assert_eq!(free_name("a", "_", |name| name != "b"), "a");
        assert_eq!(free_name("a", "_", |name| !["a", "a_2"].contains(&name)), "a_3");
    }
}
