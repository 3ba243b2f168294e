//! Does one command's job through the library, for the `interfaces` benchmark, and prints its CPU seconds.
//!
//! `timed_call COMMAND ARGUMENT...` takes the command's own arguments, and the few options used there.

use std::error::Error;
use std::hint::black_box;
use std::ops::ControlFlow;
use std::path::Path;

use cpu_time::ProcessTime;
use inducta::{
    DEFAULT_BUDGET, Data, Folds, Format, Method, Model, Options, QUERY_BUDGET, ReadOptions,
};

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let value = |option| words.iter().skip_while(|word| *word != option).nth(1).map(String::as_str);
    let method = Method::ALL.into_iter().find(|it| Some(it.name()) == value("--method"));
    let format = Format::ALL.into_iter().find(|it| Some(it.name()) == value("--as"));
    let read =
        ReadOptions { target: value("--target").map(String::from), ..ReadOptions::default() };
    let options = Options { method: method.unwrap_or_default(), ..Options::default() };
    let path = |at: usize| Path::new(&words[at]);
    let (data, model) = (|| Data::load(path(1), &read, &options), || Model::open(path(1)));
    let explains = words.iter().any(|word| word == "--explain");

    let start = ProcessTime::now();
    match &*words[0] {
        "check" => keep(data()?.check()),
        "learn" => keep(data()?.learn(&options)?),
        "cv" => keep(data()?.cross_validate(&Folds::default(), &options)?),
        "tradeoff" => keep(data()?.tradeoff(&Folds::default(), &options)?),
        "predict" if explains => keep(model()?.explain(path(2), &read, &options)?),
        "predict" => keep(model()?.predict(path(2), &read, &options)?),
        "eval" => keep(model()?.evaluate(path(2), &read, &options)?),
        "show" => keep(model()?.show(format.unwrap_or_default())?),
        "compress" => keep(inducta::compress(path(1), &options.control)?),
        "subsume" => keep(inducta::subsume(path(1), path(2), DEFAULT_BUDGET, &options)?),
        "cover" => keep(inducta::cover(path(1), path(2), &read, DEFAULT_BUDGET, &options)?),
        "query" => {
            keep(inducta::query(path(1), &words[2], QUERY_BUDGET, |_| ControlFlow::Continue(()))?)
        }
        other => return Err(format!("there is no job `{other}`").into()),
    }
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}

fn keep<T>(result: T) {
    black_box(result);
}
