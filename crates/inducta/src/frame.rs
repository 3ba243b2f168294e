//! A table in memory, whose columns have types.

use inducta_table::{Cell, ColumnBuilder, RawColumn};

use crate::Source;
use crate::data::Content;

/// One column of a table in memory; see [`Source::columns`].
#[derive(Clone, Debug)]
pub struct Column(pub(crate) RawColumn);

impl Column {
    /// Numbers, in which NaN is a blank.
    pub fn numbers(name: impl Into<String>, numbers: impl IntoIterator<Item = f64>) -> Self {
        Self(RawColumn::numbers(name, numbers))
    }

    /// Single-precision numbers, each taken as the decimal that it prints as, like its cell in a file.
    pub fn singles(name: impl Into<String>, numbers: impl IntoIterator<Item = f32>) -> Self {
        let mut column = Self::numbers(name, numbers.into_iter().map(inducta_table::as_printed));
        column.0.single = true;
        column
    }

    /// Whole numbers. Any too long for a float keep all their digits, as categories.
    pub fn wholes(name: impl Into<String>, numbers: &[i64]) -> Self {
        if numbers.iter().all(|number| number.unsigned_abs() >> f64::MANTISSA_DIGITS == 0) {
            return Self::numbers(name, numbers.iter().map(|&number| number as f64));
        }
        Self::cells(name, numbers.iter().map(|&number| Cell::Whole(number.into())))
    }

    /// Seconds since 1970, in which NaN is a blank.
    pub fn dates(name: impl Into<String>, seconds: impl IntoIterator<Item = f64>) -> Self {
        Self(RawColumn::dates(name, seconds))
    }

    /// Text, in which only the empty one is a blank.
    pub fn texts<'a>(name: impl Into<String>, texts: impl IntoIterator<Item = &'a str>) -> Self {
        Self(RawColumn::texts(name, texts))
    }

    /// Values of any type. Where types are mixed, they are read as the cells of a file would be.
    pub fn cells<'a>(name: impl Into<String>, cells: impl IntoIterator<Item = Cell<'a>>) -> Self {
        let mut column = ColumnBuilder::new(name);
        cells.into_iter().for_each(|cell| column.push(cell));
        Self(column.finish())
    }

    /// Takes these values as a dictionary, and gives a row for each of `codes`. A code past its end is a
    /// blank.
    #[must_use]
    pub fn coded(self, codes: impl IntoIterator<Item = usize>) -> Self {
        Self(self.0.spread_to(codes))
    }

    /// The same values as categories, even if they are numbers or differ only in letter case.
    #[must_use]
    pub fn categorical(self) -> Self {
        Self(self.0.into_categories())
    }

    /// The column's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }
}

impl Source<'_> {
    /// A table of `rows` rows in memory. Messages call it `name`, and count its rows from 1.
    ///
    /// ```
    /// use inducta::{Cell, Column, Data, Options, ReadOptions, Source};
    ///
    /// let ages = (0..100).map(|row| f64::from(row % 40));
    /// let adult = Column::cells("adult", ages.clone().map(|age| Cell::Truth(age >= 18.0)));
    /// let people = Source::columns("people", 100, vec![Column::numbers("age", ages), adult]);
    /// let options = Options::default();
    /// let model = Data::load(people, &ReadOptions::default(), &options)?.learn(&options)?.model;
    /// assert_eq!(model.training().train_accuracy, 1.0);
    /// # Ok::<(), inducta::Error>(())
    /// ```
    pub fn columns(name: impl Into<std::path::PathBuf>, rows: usize, columns: Vec<Column>) -> Self {
        let columns = columns.into_iter().map(|column| column.0).collect();
        Self { path: name.into(), content: Content::Columns { columns, rows } }
    }
}
