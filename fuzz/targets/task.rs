//! Aleph and GILPS tasks: directives, modes, settings and examples.
//!
//! An input with the mark `%%%` is cut there into `task.b`, `task.f` and `task.n`.

#![no_main]

use inducta_fuzz::file;
use inducta_task::{ReadOptions, Task};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let path = match text.splitn(3, "%%%").collect::<Vec<_>>()[..] {
        [background, positives, negatives] => {
            file("task.f", positives);
            file("task.n", negatives);
            file("task.b", background)
        }
        _ => file("whole.pl", text),
    };
    let options = ReadOptions { skip_syntax_errors: true, ..ReadOptions::default() };
    if let Ok(task) = Task::read(&path, &options) {
        _ = task.settings.entries(task.dialect);
        _ = task.warn_of_depth(task.settings.layers.unwrap_or(2));
    }
});
