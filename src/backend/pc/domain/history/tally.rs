//! Adds up model calls by period, project and model.

use std::collections::HashMap;

use crate::domain::{
    error::{Code, Error, Result},
    protocol::{
        history::{UsageReport, UsageShare},
        transcript::Usage,
    },
};

const PERIODS: usize = 1000;

/// At least two instants in epoch milliseconds, ascending.
#[derive(Debug, Clone)]
pub struct Bounds(Vec<u64>);

impl Bounds {
    pub fn new(bounds: Vec<u64>) -> Result<Self> {
        if bounds.len() > PERIODS + 1 {
            return Err(Error::new(
                Code::LimitExceeded,
                format!("Usage is counted in at most {PERIODS} periods."),
            )
            .hint("Ask for longer periods."));
        }
        if bounds.len() < 2 || !bounds.is_sorted() {
            return Err(Error::invalid("`bounds` must be two or more times, in ascending order."));
        }
        Ok(Self(bounds))
    }

    pub fn periods(&self) -> impl Iterator<Item = (u64, u64)> {
        self.0.windows(2).map(|pair| (pair[0], pair[1]))
    }
}

#[derive(Debug, Default)]
pub struct Sums(HashMap<String, Usage>);

impl Sums {
    pub fn add(&mut self, name: &str, usage: Usage) {
        match self.0.get_mut(name) {
            Some(sum) => *sum = plus(*sum, usage),
            None => drop(self.0.insert(name.to_owned(), usage)),
        }
    }

    /// Dearest first; among free ones, the busiest.
    fn into_shares(self) -> Vec<UsageShare> {
        let mut shares: Vec<_> = self.0.into_iter().map(|(name, usage)| UsageShare { name, usage }).collect();
        shares.sort_by(|a, b| {
            let by_use = b.usage.cost.total_cmp(&a.usage.cost).then(b.usage.output.cmp(&a.usage.output));
            by_use.then_with(|| a.name.cmp(&b.name))
        });
        shares
    }
}

/// `periods` holds each period's sums by model.
pub fn report(periods: Vec<Sums>, projects: Sums) -> UsageReport {
    let periods: Vec<_> = periods.into_iter().map(Sums::into_shares).collect();
    let mut models = Sums::default();
    periods.iter().flatten().for_each(|share| models.add(&share.name, share.usage));
    let models = models.into_shares();
    let total = models.iter().map(|share| share.usage).fold(Usage::default(), plus);
    UsageReport { total, periods, projects: projects.into_shares(), models, indexing: None }
}

fn plus(a: Usage, b: Usage) -> Usage {
    Usage {
        input: a.input.saturating_add(b.input),
        output: a.output.saturating_add(b.output),
        cache_read: a.cache_read.saturating_add(b.cache_read),
        cache_write: a.cache_write.saturating_add(b.cache_write),
        cost: a.cost + b.cost,
    }
}
