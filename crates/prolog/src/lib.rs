//! Prolog terms, reader, writer, fact store and machine.
