//! The reader, the writer and the machine against SWI-Prolog.

mod goals;
mod oracle;
