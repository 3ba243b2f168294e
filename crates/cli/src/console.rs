//! Results go to standard output; warnings and progress go to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use inducta::{Control, Progress};
use serde::Serialize;
use serde_json::Value;

use crate::Failure;

/// Work that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);
/// What a shell reports for a program that Ctrl-C killed.
const INTERRUPTED: i32 = 130;

pub struct Console {
    pub json: bool,
    bar: ProgressBar,
    has_result: Arc<AtomicBool>,
}

impl Console {
    pub fn new(json: bool) -> Self {
        Self { json, bar: ProgressBar::hidden(), has_result: Arc::default() }
    }

    /// A handle for long work: it shows progress on a terminal and keeps to the time limit.
    pub fn control(&self, time_limit: Option<Duration>) -> Control {
        let control = time_limit.into_iter().fold(Control::default(), Control::with_time_limit);
        let reading = control.clone();
        fail_at_limit(&control, move || reading.is_reading(), "the input had been read");
        if !io::stderr().is_terminal() {
            return control;
        }
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {elapsed}");
        self.bar.set_style(style.expect("the template is valid"));
        let (bar, start) = (self.bar.clone(), Instant::now());
        control.with_listener(move |Progress { stage, done, total }| {
            if bar.is_hidden() && start.elapsed() > PATIENCE {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(PATIENCE);
            }
            bar.set_message(stage.to_owned());
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        })
    }

    /// A lossless theory is as long as its rows, so there is no shorter one to stop with.
    pub fn limit_lossless(&self, control: &Control) {
        let has_result = self.has_result.clone();
        fail_at_limit(control, move || !has_result.load(Relaxed), "a lossless theory was finished");
    }

    /// From now on, Ctrl-C ends the work with its best result so far, and a second one ends it at once.
    pub fn stop_on_interrupt(&self, control: &Control) {
        let (control, mut asked) = (control.clone(), false);
        // Without the handler Ctrl-C still ends the program, which loses nothing but the work.
        let _ = ctrlc::set_handler(move || {
            if std::mem::replace(&mut asked, true) {
                std::process::exit(INTERRUPTED);
            }
            control.stop();
        });
    }

    /// A line on standard error. There is nowhere to report that writing it failed.
    pub fn tell(&self, kind: &str, message: &str) {
        self.bar.suspend(|| drop(writeln!(io::stderr(), "{kind}: {message}")));
    }

    pub fn warn(&self, warnings: &[String]) {
        warnings.iter().for_each(|warning| self.tell("note", warning));
    }

    /// Lets `write` write to standard output.
    pub fn print(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        self.has_result.store(true, Relaxed);
        self.bar.finish_and_clear();
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        write(&mut out).and_then(|()| out.flush()).map_err(Failure::Printing)
    }

    /// Prints one line of JSON.
    pub fn print_json(&self, object: &impl Serialize) -> Result<(), Failure> {
        self.print(|out| {
            serde_json::to_writer(&mut *out, object)
                .map_err(io::Error::from)
                .and_then(|()| writeln!(out))
        })
    }

    /// Prints a result as `text`, or as the JSON of `figures`. Its `warnings` go to standard error too.
    /// Those of the reading were shown before the work began, and only join them in the JSON.
    pub fn result(
        &self,
        text: &impl Display,
        figures: &impl Serialize,
        of_reading: &[String],
    ) -> Result<(), Failure> {
        let mut object = serde_json::to_value(figures).expect("every key in a result is a string");
        if let Some(Value::Array(warnings)) = object.get_mut("warnings") {
            warnings
                .iter()
                .filter_map(Value::as_str)
                .for_each(|warning| self.tell("note", warning));
            warnings.splice(..0, of_reading.iter().map(|warning| Value::from(&**warning)));
        }
        if self.json { self.print_json(&object) } else { self.print(|out| write!(out, "{text}")) }
    }
}

/// Ends the program if the time limit passes during work that has no result to stop with.
fn fail_at_limit(
    control: &Control,
    unfinished: impl FnOnce() -> bool + Send + 'static,
    awaited: &'static str,
) {
    let Some(left) = control.for_finishing().time_left() else { return };
    // If the thread cannot start, the work takes as long as it takes.
    let _ = std::thread::Builder::new().spawn(move || {
        std::thread::sleep(left);
        if unfinished() {
            Console::new(false).tell("error", &format!("the time limit passed before {awaited}"));
            std::process::exit(1);
        }
    });
}

impl Drop for Console {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
