//! Joining the shards of a run.

use std::collections::BTreeMap;

use super::{Header, Results, ResultsError, Shard};

/// Each part comes with its name, for messages. Missing work is an error unless `allows_gaps`.
pub fn merge(parts: Vec<(String, Results)>, allows_gaps: bool) -> Result<Results, ResultsError> {
    let (first_name, first) = parts
        .first()
        .map(|(name, part)| (name.clone(), part.header.clone()))
        .expect("there is a part to merge");
    let mut merged = Results { header: Header { shard: Shard::WHOLE, ..first.clone() }, records: Vec::new() };
    let (mut names_by_shard, mut gaps) = (BTreeMap::new(), Vec::new());
    for (name, Results { header, records }) in parts {
        let splits = (header.shard.of != first.shard.of)
            .then(|| format!("they are shards {} and {}", first.shard, header.shard));
        if let Some(difference) = first.difference(&header).or(splits) {
            return Err(ResultsError(format!(
                "{first_name} and {name} are not parts of one run: {difference}"
            )));
        }
        if let Some(other) = names_by_shard.insert(header.shard.index, name.clone()) {
            return Err(ResultsError(format!(
                "shard {} is doubled: it is in both {other} and {name}",
                header.shard
            )));
        }
        if (records.len() as u64) < header.expected_records() {
            gaps.push(format!(
                "{name} is unfinished, with {} of {} records (--resume finishes it)",
                records.len(),
                header.expected_records()
            ));
        }
        for machine in header.other_machines.into_iter().chain([header.machine]) {
            if machine != first.machine && !merged.header.other_machines.contains(&machine) {
                merged.header.other_machines.push(machine);
            }
        }
        merged.records.extend(records);
    }
    let missing = (1..=first.shard.of).filter(|index| !names_by_shard.contains_key(index));
    gaps.extend(missing.take(10).map(|index| format!("shard {index}/{} is missing", first.shard.of)));
    if !gaps.is_empty() && !allows_gaps {
        return Err(ResultsError(format!("{}; to report on what there is, say --partial", gaps.join("; "))));
    }
    merged.records.sort_by_key(|record| (record.index, record.shuffle));
    Ok(merged)
}
