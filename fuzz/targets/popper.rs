//! Popper tasks. The input is cut at `%%%` into the bias, the examples and the background.

#![no_main]

use inducta_fuzz::{file, folder};
use inducta_task::{ReadOptions, Task};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.splitn(3, "%%%");
    for name in ["bias.pl", "exs.pl", "bk.pl"] {
        file(name, parts.next().unwrap_or_default());
    }
    _ = Task::read(folder(), &ReadOptions { skip_syntax_errors: true, ..ReadOptions::default() });
});
