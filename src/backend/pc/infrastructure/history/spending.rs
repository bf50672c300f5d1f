//! Tokens and cost, from the calls that the index has seen.

use std::collections::HashMap;

use rusqlite::{Connection, Result, Row};

use super::database::{signed, unsigned_at};
use crate::domain::{
    history::tally::{self, Bounds, Sums},
    protocol::{history::UsageReport, transcript::Usage},
    review::project_of,
};

/// Ordered so that the chat which made a call comes before those that copied it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Owner {
    started: i64,
    file: i64,
    project: String,
}

struct Call<'a> {
    owner: &'a Owner,
    model: String,
    usage: Usage,
}

pub fn report(db: &Connection, bounds: &Bounds) -> Result<UsageReport> {
    let owner = |row: &Row| {
        let workspace: String = row.get(2)?;
        let project = project_of(workspace.as_ref()).unwrap_or(workspace);
        Ok((row.get(0)?, Owner { file: row.get(0)?, started: row.get(1)?, project }))
    };
    let mut owners = db.prepare_cached("SELECT id, started, workspace_path FROM chats")?;
    let owners: HashMap<i64, Owner> = owners.query_map([], owner)?.collect::<Result<_>>()?;
    let mut calls = db.prepare_cached(
        "SELECT at, file, model, input, output, cache_read, cache_write, cost FROM calls
         WHERE at >= ? AND at < ? ORDER BY at",
    )?;

    let (mut periods, mut projects) = (Vec::new(), Sums::default());
    for (start, end) in bounds.periods() {
        let mut models = Sums::default();
        let mut count = |calls: &mut Vec<Call>| {
            for call in originals(calls) {
                models.add(&call.model, call.usage);
                projects.add(&call.owner.project, call.usage);
            }
            calls.clear();
        };
        let (mut instant, mut simultaneous) = (0_i64, Vec::new());
        let mut rows = calls.query([signed(start), signed(end)])?;
        while let Some(row) = rows.next()? {
            if std::mem::replace(&mut instant, row.get(0)?) != instant {
                count(&mut simultaneous);
            }
            if let Some(owner) = owners.get(&row.get(1)?) {
                simultaneous.push(Call { owner, model: row.get(2)?, usage: usage(row)? });
            }
        }
        count(&mut simultaneous);
        periods.push(models);
    }
    Ok(tally::report(periods, projects))
}

/// A fork or a copy repeats a call to the millisecond and the token. Entry ids would not tell,
/// as Pi makes new ones when it upgrades a file.
fn originals<'a, 'b>(simultaneous: &'a mut [Call<'b>]) -> impl Iterator<Item = &'a Call<'b>> {
    let tokens = |Call { usage, .. }: &Call| (usage.input, usage.output, usage.cache_read, usage.cache_write);
    simultaneous.sort_by_key(|call| (tokens(call), call.owner));
    let alike = simultaneous.chunk_by(move |a, b| tokens(a) == tokens(b));
    alike.flat_map(|calls| calls.iter().take_while(|call| call.owner.file == calls[0].owner.file))
}

fn usage(row: &Row) -> Result<Usage> {
    Ok(Usage {
        input: unsigned_at(row, 3)?,
        output: unsigned_at(row, 4)?,
        cache_read: unsigned_at(row, 5)?,
        cache_write: unsigned_at(row, 6)?,
        cost: row.get(7)?,
    })
}
