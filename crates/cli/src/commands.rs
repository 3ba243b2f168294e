//! What each command does: a few calls to the library, and printing.

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::CommandFactory;
use inducta::{Answers, Data, Format, Model, Options, Output, ReadOptions, Source, SqlOptions};
use serde_json::json;

use crate::Failure;
use crate::arguments::{Applying, Arguments, Command, Input, Learning, Testing, Validation};
use crate::console::Console;

pub fn run(command: Command, console: &Console) -> Result<(), Failure> {
    match command {
        Command::Learn { learning, output } => learn(learning, output.as_deref(), console),
        Command::Cv(Validation { learning, folds }) => {
            let (data, options) = prepare(learning, console)?;
            let validation = data.cross_validate(&folds.into(), &options)?;
            console.result(&validation, &validation, data.warnings())
        }
        Command::Tradeoff(Validation { learning, folds }) => {
            let (data, options) = prepare(learning, console)?;
            let tradeoff = data.tradeoff(&folds.into(), &options)?;
            console.result(&tradeoff, &tradeoff, data.warnings())
        }
        Command::Predict { applying, atoms, explain } => {
            let (model, data, read, options) = open(applying, console)?;
            let predict = if explain { Model::explain } else { Model::predict };
            let predictions =
                predict(&model, source(data), &ReadOptions { atoms, ..read }, &options)?;
            console.warn(&predictions.warnings);
            if console.json {
                console.print_json(&predictions)
            } else {
                console.print(|out| predictions.write_csv(out))
            }
        }
        Command::Eval { applying, atoms, target } => {
            let (model, data, read, options) = open(applying, console)?;
            let evaluation =
                model.evaluate(source(data), &ReadOptions { atoms, target, ..read }, &options)?;
            console.result(&evaluation, &evaluation, &[])
        }
        Command::Show { model, format, table, dialect } => {
            let model = Model::open(model)?;
            show(&model, &model.show_with(format, &SqlOptions { table, dialect })?, console)
        }
        Command::Rename { model: path, old, new, output } => {
            let mut model = Model::open(&path)?;
            model.rename(&old, &new)?;
            model.save(output.unwrap_or(path))?;
            show(&model, &model.show(Format::Text)?, console)
        }
        Command::Compress { file, output, run, limit } => {
            let options = run.options(console.control(limit.time_limit));
            compress(&file, output.as_deref(), &options, console)
        }
        Command::Subsume { hypotheses, examples, testing } => {
            test_pairs(testing, console, |budget, options| {
                inducta::subsume(&hypotheses, &examples, budget, options)
            })
        }
        Command::Cover { task, clauses, read, testing } => {
            test_pairs(testing, console, |budget, options| {
                inducta::cover(&task, &clauses, &read.options(), budget, options)
            })
        }
        Command::Query { file, goal, budget } => query(&file, &goal, budget, console),
        Command::Check { input, run } => {
            let check = load(input, &run.options(console.control(None)))?.check();
            console.result(&check, &check, &[])
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "inducta", &mut script);
            let script = String::from_utf8_lossy(&script);
            console.result(&script, &json!({ "script": script }), &[])
        }
    }
}

fn test_pairs(
    Testing { run, limit, budget }: Testing,
    console: &Console,
    test: impl FnOnce(u64, &Options) -> inducta::Result<Answers>,
) -> Result<(), Failure> {
    let options = run.options(console.control(limit.time_limit));
    console.stop_on_interrupt(&options.control);
    let answers = test(budget, &options)?;
    console.result(&answers, &answers, &[])
}

fn source(path: PathBuf) -> Source<'static> {
    if path == Path::new("-") { Source::csv("standard input", io::stdin()) } else { path.into() }
}

fn load(Input { data, table, text, task }: Input, options: &Options) -> Result<Data, Failure> {
    Ok(Data::load(source(data), &table.options(text.options(task.options())), options)?)
}

/// Reads the data to learn from, and says at once what the user should know of it.
fn prepare(
    Learning { input, learn, run, limit }: Learning,
    console: &Console,
) -> Result<(Data, Options), Failure> {
    let options = learn.options(run.options(console.control(limit.time_limit)));
    let data = load(input, &options)?;
    let options = Options { control: options.control.after_reading(), ..options };
    if options.lossless {
        console.limit_lossless(&options.control);
    }
    console.warn(data.warnings());
    console.stop_on_interrupt(&options.control);
    Ok((data, options))
}

fn learn(learning: Learning, output: Option<&Path>, console: &Console) -> Result<(), Failure> {
    let (data, options) = prepare(learning, console)?;
    // Standard input may come from a file too.
    let inputs = [data.files(), &["/dev/stdin".into()]].concat();
    let output = output.map(|path| Output::new(path, &inputs)).transpose()?;
    let learned = data.learn(&options)?;
    // The theory is printed even if it cannot be saved, and saved even if it cannot be printed.
    let saved = output.map(|output| output.write(&learned.model.to_json())).transpose();
    let mut figures = json!(learned.report);
    if console.json {
        figures["theory"] = learned.model.show(Format::Text)?.into();
    }
    let printed = console.result(&learned, &figures, data.warnings());
    saved?;
    printed
}

fn compress(
    file: &Path,
    output: Option<&Path>,
    options: &Options,
    console: &Console,
) -> Result<(), Failure> {
    let checked = |inputs: &[PathBuf]| output.map(|path| Output::new(path, inputs)).transpose();
    checked(&[file.into()])?;
    console.stop_on_interrupt(&options.control);
    let inducta::Compressed { text, figures, files, .. } =
        inducta::compress(file, &options.control)?;
    if let Some(output) = checked(&files)? {
        output.write(&text)?;
        return console.result(&figures, &figures, &[]);
    }
    let mut figures = json!(figures);
    if console.json {
        figures["formula"] = text.as_str().into();
    }
    console.result(&text, &figures, &[])
}

fn query(file: &Path, goal: &str, budget: u64, console: &Console) -> Result<(), Failure> {
    /// The first solutions are shown as soon as they are found, and the rest in blocks.
    const PROMPT_LINES: usize = 1000;
    let (mut solutions, mut count, mut answered) = (Vec::new(), 0, None);
    console.print(|out| {
        let mut written = Ok(());
        answered = Some(inducta::query(file, goal, budget, |line| {
            count += 1;
            if console.json {
                solutions.push(line.to_owned());
            } else {
                let flush = count <= PROMPT_LINES;
                written =
                    writeln!(out, "{line}").and_then(|()| if flush { out.flush() } else { Ok(()) });
            }
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }));
        written
    })?;
    let inducta::Answered { verdict, warnings, .. } = answered.expect("the query has run")?;
    let undecided = u8::from(verdict == inducta::Verdict::Undecided);
    let figures = json!({ "solutions": solutions, "undecided": undecided, "warnings": warnings });
    console.result(&"?\n".repeat(undecided.into()), &figures, &[])
}

fn open(
    applying: Applying,
    console: &Console,
) -> Result<(Model, PathBuf, ReadOptions, Options), Failure> {
    let Applying { model, data, text, task, run, ignore: _ } = applying;
    Ok((
        Model::open(model)?,
        data,
        text.options(task.options()),
        run.options(console.control(None)),
    ))
}

fn show(model: &Model, theory: &str, console: &Console) -> Result<(), Failure> {
    let mut figures = json!(model.size());
    figures["theory"] = theory.into();
    console.result(&theory, &figures, &[])
}
