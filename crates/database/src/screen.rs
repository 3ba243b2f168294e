//! Which columns a rule may test. Keys, identifiers and free text say nothing of new rows, and may
//! give the class away where rows were stored in its order.

use std::path::Path;

use inducta_base::InputError;
use inducta_table::{Column, TextOptions, Values, why_not_a_feature};
use itertools::Itertools;
use rayon::prelude::*;

use crate::guess::{is_named_like_a_key, is_named_like_a_serial};
use crate::join::Join;
use crate::request::Resolved;
use crate::survey::Stock;
use crate::typing::Typing;
use crate::{Field, Link, Table, Type};

/// A list of names, such as regions, has at most this many rows, and each is referred to this often.
const LIST: (usize, usize) = (200, 5);

/// Whether part of a key only numbers things, unlike a year or a size.
fn is_serial(column: &str, numbers: &[f64]) -> bool {
    const MOST_VALUES: usize = 50;
    let mut values = numbers.iter().map(|number| number.to_bits()).unique();
    is_named_like_a_serial(column) || values.nth(MOST_VALUES).is_some()
}

/// Types columns, and leaves out those that say nothing of new rows.
pub struct Screen<'a> {
    pub path: &'a Path,
    pub text: &'a TextOptions,
    pub asked: &'a Resolved<'a>,
    pub joins: &'a [(Link, Join)],
}

impl Screen<'_> {
    pub fn table(&self, stock: &Stock<'_>, notes: &mut Vec<String>) -> Result<Table, InputError> {
        let table = &*stock.schema.name;
        let each = stock.columns.par_iter().enumerate().map(|(place, (column, cells))| {
            let typing = Typing { file: self.path, table, column, cells, options: self.text };
            let mut notes = Vec::new();
            (self.column(stock, &typing, place == 0, &mut notes), notes)
        });
        let mut columns = Vec::new();
        for (column, said) in each.collect::<Vec<_>>() {
            columns.extend(column?);
            notes.extend(said);
        }
        // In a list of nothing but its key, the key is the name.
        let names_rows = |(_, values): &(Field, Values)| matches!(values, Values::Categories(it) if it.names.len() == stock.rows);
        if self.is_list(stock) && !columns.iter().any(names_rows) {
            let is_key = |name| self.joins.iter().any(|(link, _)| link.has(1, table, name));
            let keys = stock.columns.iter().filter(|(name, cells)| {
                is_key(name) && !cells.has_binary && !self.asked.ignore.contains(&(table, name))
            });
            let typed = keys.map(|(column, cells)| {
                Typing { file: self.path, table, column, cells, options: self.text }.as_categories()
            });
            let new =
                typed.filter(|key| columns.iter().all(|it| it.0.name != key.0.name)).collect_vec();
            columns.extend(new);
        }
        Ok(Table { rows: stock.rows, columns, key: Vec::new() })
    }

    /// Whether the table is a short list that others refer to, so that its names are categories.
    fn is_list(&self, stock: &Stock<'_>) -> bool {
        let refers_often = |(link, join): &(Link, Join)| {
            link.parent == stock.schema.name && join.sides[0].group_of.len() >= LIST.1 * stock.rows
        };
        let is_target = stock.schema.name == self.asked.table.name;
        let belongs = self.joins.iter().any(|(link, _)| {
            link.child == stock.schema.name && link.parent == self.asked.table.name
        });
        !is_target && !belongs && stock.rows <= LIST.0 && self.joins.iter().any(refers_often)
    }

    fn column(
        &self,
        stock: &Stock<'_>,
        typing: &Typing<'_>,
        leads: bool,
        notes: &mut Vec<String>,
    ) -> Result<Option<(Field, Values)>, InputError> {
        let (&Typing { table, column, cells, .. }, name) = (typing, typing.name());
        let Resolved { ignore, keep, categorical, .. } = self.asked;
        let forced = categorical.contains(&(table, column));
        let wanted = forced || keep.contains(&(table, column));
        let is_key = stock.schema.primary == [column]
            || self.joins.iter().any(|it| it.0.has(0, table, column) || it.0.has(1, table, column));
        if ignore.contains(&(table, column)) || is_key && !wanted {
            return Ok(None);
        } else if cells.has_binary {
            notes.push(format!("left out `{name}`, since it holds binary data"));
            return Ok(None);
        }
        let is_code =
            !wanted && is_named_like_a_key(column) && !cells.has_fractions && !typing.holds_dates();
        let (field, values) =
            if forced || is_code { typing.as_categories() } else { typing.infer(notes)? };
        let typed = Column { name: column.into(), values };
        let is_name = field.kind == Type::Category && !is_code && self.is_list(stock);
        let why = match (why_not_a_feature(&typed, leads && stock.columns.len() > 2), &typed.values)
        {
            _ if wanted => None,
            (Some(why), _) if !is_name || why.contains("free text") => Some(why.to_owned()),
            (_, Values::Numbers(numbers))
                if stock.schema.primary.iter().any(|part| part == column)
                    && is_serial(column, numbers) =>
            {
                Some("it is part of the primary key, and looks like an identifier".into())
            }
            (_, Values::Categories(codes))
                if is_code && codes.names.len() > LIST.0.min(stock.rows / LIST.1).max(2) =>
            {
                Some(format!(
                    "it looks like a key to no table; --link '{name}=TABLE.COLUMN' follows it"
                ))
            }
            _ => None,
        };
        notes.extend(
            why.iter()
                .map(|why| format!("left out `{name}`, since {why}; --keep '{name}' uses it")),
        );
        Ok(why.is_none().then_some((field, typed.values)))
    }
}
