//! Samples, and the table that they are printed in.

use std::time::Duration;

/// Milliseconds.
#[derive(Default, Clone)]
pub struct Samples(pub Vec<f64>);

impl Samples {
    pub fn add(&mut self, time: Duration) {
        self.0.push(time.as_secs_f64() * 1000.0);
    }

    pub fn quantile(&self, fraction: f64) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[((sorted.len() - 1) as f64 * fraction).round() as usize]
    }

    pub fn median(&self) -> f64 {
        self.quantile(0.5)
    }
}

pub fn heading() {
    println!("| Work | Regy | Baseline | Ratio | Goal |\n|---|---|---|---|---|");
}

/// One line of the table. `baseline` is a name and its figure, in the same unit as ours.
pub fn compare(work: &str, unit: &str, ours: f64, (name, theirs): (&str, f64), goal: &str) {
    println!(
        "| {work} | {} {unit} | {name}: {} {unit} | {:.2} | {goal} |",
        figure(ours),
        figure(theirs),
        ours / theirs
    );
}

fn figure(value: f64) -> String {
    let decimals = if value >= 100.0 {
        0
    } else if value >= 10.0 {
        1
    } else {
        2
    };
    format!("{value:.decimals$}")
}
