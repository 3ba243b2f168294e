//! Keys that no FOREIGN KEY declares, as in any database written by `to_sql` or `.import`.
//!
//! A column is taken to refer to a table's key when nearly all of its values are that key's, and
//! something more speaks for it, since small whole numbers are within every key: its name, values
//! that are text and many, or that it is named like a key and fits just one table closely.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::Link;
use crate::cells::{Cells, Key};
use crate::join::Join;
use crate::survey::Stock;

/// The share of a column's values that must be found in the key.
const FOUND: f64 = 0.9;

/// Where the name or many texts say which table is meant, it may be just a part of what is referred to.
const FOUND_IF_CLEAR: f64 = 0.3;

/// With fewer distinct values than this, fitting a key is no evidence.
const FEWEST_VALUES: usize = 20;

const KEY_WORDS: [&str; 8] = ["id", "key", "code", "no", "nr", "ref", "fk", "uuid"];

/// The words of a name in lower case: `billingAddress_id2` has `billing`, `address` and `id`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in [' '].into_iter().chain(name.chars()).tuple_windows() {
        if before.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// Whether a column is named as keys are: `store_id`, `SenderID`, `id_client`, `created_by`.
pub fn is_named_like_a_key(column: &str) -> bool {
    let words = words(column);
    let ends = |word: &String| ["id", "key", "ref", "fk", "uuid", "by"].contains(&&**word);
    words.last().is_some_and(ends) || words.first().is_some_and(|word| word == "id")
}

/// Whether a column is named as running numbers are: `order_no`, `InvoiceNumber`.
pub fn is_named_like_a_serial(column: &str) -> bool {
    words(column).last().is_some_and(|word| ["no", "nr", "num", "number"].contains(&&**word))
}

/// Whether a column is named after a table: `customer_id`, `billing_address`, `atom1`, `mol_id`.
fn is_named_after(column: &str, table: &str) -> bool {
    let mut own = words(column);
    own.retain(|word| !KEY_WORDS.contains(&&**word));
    let (stem, table) = (own.concat(), words(table).concat());
    let singulars = [("", ""), ("s", ""), ("es", ""), ("ies", "y")].into_iter();
    let mut singulars =
        singulars.filter_map(|(end, new)| Some(format!("{}{new}", table.strip_suffix(end)?)));
    let is_short_for = stem.len() >= 3 && table.starts_with(&stem) && is_named_like_a_key(column);
    let endings = (0..own.len()).map(|start| own[start..].concat()).collect_vec();
    is_short_for
        || singulars.any(|name| endings.contains(&name) || endings.contains(&(name + "id")))
}

/// Whether a column is named as a number of things is: `orders`, `open_tickets`, `n_room`.
fn is_named_like_a_count(column: &str) -> bool {
    let words = words(column);
    let counts = |word: &String| ["n", "nb", "num", "count", "total"].contains(&&**word);
    let is_plural = |word: &String| {
        word.ends_with('s') && !["ss", "us", "is"].iter().any(|end| word.ends_with(end))
    };
    !is_named_like_a_key(column)
        && (words.first().is_some_and(counts) || words.last().is_some_and(is_plural))
}

/// The column that names a table's rows, with its values.
pub fn key_of<'a>(stock: &'a Stock<'_>) -> Option<(&'a str, FxHashSet<Key<'a>>)> {
    let table = &stock.schema.name;
    let is_bare = |name: &str| matches!(&words(name)[..], [word] if KEY_WORDS.contains(&&**word));
    let rank = |(place, (name, cells)): (usize, &(&str, Cells))| match &stock.schema.primary[..] {
        [primary] => (primary == name).then_some(0),
        [] if is_bare(name) || is_named_after(name, table) => Some(1),
        [] => (place == 0 && (cells.has_text || is_named_like_a_key(name))).then_some(2),
        _ => None,
    };
    let ranked = stock.columns.iter().enumerate().filter_map(|it| Some((rank(it)?, it.1)));
    let mut ranked = ranked.sorted_by_key(|(rank, _)| *rank);
    ranked.find_map(|(_, (name, cells))| Some((*name, cells.as_key()?)))
}

/// The links that the names and the values suggest, for the columns that `known` leaves free.
pub fn guess_links(stocks: &[Stock<'_>], known: &[Link]) -> Vec<Link> {
    let keys = stocks.iter().map(key_of).collect_vec();
    let mut links: Vec<Link> = Vec::new();
    for (child, parent) in stocks.iter().cartesian_product(stocks) {
        let is_new = |link: &Link| known.iter().chain(&links).all(|other| !other.is_like(link));
        links.extend(composite(child, parent).filter(is_new));
    }
    for (child, own_key) in stocks.iter().zip(&keys) {
        let table = &child.schema.name;
        for (column, cells) in &child.columns {
            if cells.has_fractions || known.iter().any(|link| link.has(0, table, column)) {
                continue;
            }
            let is_number = |key| matches!(key, Key::Whole(_) | Key::Text(""));
            if is_named_like_a_count(column) && cells.keys().flatten().all(is_number) {
                continue;
            }
            let is_own_key = own_key.as_ref().is_some_and(|(key, _)| key == column);
            let mut values = None;
            let mut fits = Vec::new();
            for (parent, key) in stocks.iter().zip(&keys) {
                let Some((key, members)) = key else { continue };
                let same_name =
                    column.eq_ignore_ascii_case(key) && !KEY_WORDS.contains(&&*words(key).concat());
                let named = is_named_after(column, &parent.schema.name);
                let is_text = cells.has_text && members.iter().any(|it| matches!(it, Key::Text(_)));
                let keyish = is_named_like_a_key(column) && !is_own_key;
                if parent.schema.name == *table && is_own_key
                    || !(named || same_name || is_text || keyish)
                {
                    continue;
                }
                let values: &FxHashSet<Key<'_>> = values.get_or_insert_with(|| {
                    cells.keys().flatten().filter(|&key| key != Key::Text("")).collect()
                });
                let found = values.iter().filter(|value| members.contains(value)).count();
                let share = found as f64 / values.len() as f64;
                let many = found >= FEWEST_VALUES;
                let strength = if named && share >= FOUND_IF_CLEAR {
                    4
                } else if same_name && share >= FOUND {
                    3
                } else if many && is_text && share >= FOUND_IF_CLEAR {
                    2
                } else if many && keyish && share >= FOUND && found * 2 > members.len() {
                    1
                } else {
                    continue;
                };
                fits.push((strength, Link::single(table, column, &parent.schema.name, key)));
            }
            let best = fits.into_iter().max_set_by_key(|(strength, _)| *strength);
            if let Some((strength, link)) = best.first()
                && (best.len() == 1 || *strength > 1)
                && known.iter().chain(&links).all(|other| !other.is_like(link))
            {
                links.push(link.clone());
            }
        }
    }
    links
}

/// The link to a primary key of several columns, from the columns with their names.
fn composite(child: &Stock<'_>, parent: &Stock<'_>) -> Option<Link> {
    let primary = &parent.schema.primary;
    if primary.len() < 2 || child.schema.name == parent.schema.name {
        return None;
    }
    let pair = |to: &String| Some([child.schema.column(to)?.to_owned(), to.clone()]);
    let on: Vec<[String; 2]> = primary.iter().map(pair).collect::<Option<_>>()?;
    let cells = on.iter().map(|[from, to]| Some([child.cells(from)?, parent.cells(to)?]));
    let Join { sides: [rows, _], .. } = Join::new(&cells.collect::<Option<Vec<_>>>()?, &[]);
    let found = rows.group_of.iter().filter(|&&group| rows.joins(group)).count();
    let link = Link { child: child.schema.name.clone(), parent: parent.schema.name.clone(), on };
    (found as f64 > FOUND * rows.group_of.len() as f64).then_some(link)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_is_named_after_a_table_in_the_usual_ways() {
        let named = [
            ("customer_id", "customers"),
            ("CustomerID", "Customer"),
            ("customerid", "customers"),
            ("billing_address_id", "addresses"),
            ("category", "categories"),
            ("atom2", "atom"),
            ("atom1_id", "atoms"),
            ("mol_id", "molecule"),
            ("order_item_id", "OrderItems"),
        ];
        assert_eq!(named.iter().find(|(column, table)| !is_named_after(column, table)), None);
        let not = [("id", "customers"), ("customer_age", "customers"), ("reorder", "orders")];
        assert_eq!(not.iter().find(|(column, table)| is_named_after(column, table)), None);
    }
}
