//! Typed columns.

/// The code of a blank in a column of [`Categories`].
pub const BLANK: u32 = u32::MAX;

/// A named column.
#[derive(Clone, Debug)]
pub struct Column {
    /// The name in the header.
    pub name: String,
    /// A value for each row.
    pub values: Values,
}

/// The type of a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Numbers.
    Number,
    /// Dates, perhaps with times.
    Date,
    /// Anything else, booleans included.
    Category,
}

/// The values of one column.
#[derive(Clone, Debug)]
pub enum Values {
    /// Finite numbers; NaN is a blank.
    Numbers(Vec<f64>),
    /// Whole seconds since 1970; NaN is a blank.
    Dates(Vec<f64>),
    /// Values with no order.
    Categories(Categories),
}

/// A column of names, each stored once.
#[derive(Clone, Debug, Default)]
pub struct Categories {
    /// For each row an index into `names`, or [`BLANK`].
    pub codes: Vec<u32>,
    /// The distinct values. After [`Column::take`], some may have no row.
    pub names: Vec<String>,
}

impl Categories {
    /// The number of rows with each name.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.names.len()];
        for &code in self.codes.iter().filter(|&&code| code != BLANK) {
            counts[code as usize] += 1;
        }
        counts
    }
}

impl Values {
    /// The column's type.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Numbers(_) => Kind::Number,
            Self::Dates(_) => Kind::Date,
            Self::Categories(_) => Kind::Category,
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        match self {
            Self::Numbers(values) | Self::Dates(values) => values.len(),
            Self::Categories(categories) => categories.codes.len(),
        }
    }

    /// Whether `row` has no value.
    #[inline]
    pub fn is_blank(&self, row: usize) -> bool {
        match self {
            Self::Numbers(values) | Self::Dates(values) => values[row].is_nan(),
            Self::Categories(categories) => categories.codes[row] == BLANK,
        }
    }

    /// The value of `row` as text, unless it is blank.
    pub fn text(&self, row: usize) -> Option<String> {
        (!self.is_blank(row)).then(|| match self {
            Self::Numbers(values) => Kind::Number.format(values[row]),
            Self::Dates(values) => Kind::Date.format(values[row]),
            Self::Categories(Categories { codes, names }) => names[codes[row] as usize].clone(),
        })
    }
}

impl Kind {
    /// The type's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Date => "date",
            Self::Category => "category",
        }
    }

    /// A column of dates if that is this type, and otherwise of numbers.
    pub fn holding(self, values: Vec<f64>) -> Values {
        if self == Self::Date { Values::Dates(values) } else { Values::Numbers(values) }
    }

    /// A value of an ordered column, in the fewest digits that read back as that value.
    pub fn format(self, value: f64) -> String {
        match self {
            Self::Date => crate::dates::format_date(value),
            _ if value != 0.0 && !(1e-7..1e16).contains(&value.abs()) => format!("{value:e}"),
            _ => value.to_string(),
        }
    }
}

impl Column {
    /// The same column with only `rows`, in their order.
    #[must_use]
    pub fn take(&self, rows: &[usize]) -> Self {
        let values = match &self.values {
            Values::Numbers(values) => Values::Numbers(take(values, rows)),
            Values::Dates(values) => Values::Dates(take(values, rows)),
            Values::Categories(Categories { codes, names }) => {
                Values::Categories(Categories { codes: take(codes, rows), names: names.clone() })
            }
        };
        Self { name: self.name.clone(), values }
    }
}

pub(crate) fn take<T: Copy>(values: &[T], rows: &[usize]) -> Vec<T> {
    rows.iter().map(|&row| values[row]).collect()
}
