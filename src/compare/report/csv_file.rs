//! `results.csv`: the records for a spreadsheet. What an engine lacks is an empty cell.

use std::io::{self, Write};

use crate::base::wording::spreadsheet_text;
use crate::compare::Results;

const COLUMNS: [&str; 32] = [
    "index",
    "shuffle",
    "set",
    "puzzle",
    "side",
    "fill",
    "engine",
    "status",
    "solutions",
    "seconds",
    "encode_seconds",
    "load_seconds",
    "solve_seconds",
    "nodes",
    "guesses",
    "conflicts",
    "propagations",
    "variables",
    "clauses",
    "settled_by_reduction",
    "note",
    "limit_seconds",
    "par2_seconds",
    "seed",
    "trial",
    "engine_seed",
    "grade",
    "imported",
    "clock",
    "wall_seconds",
    "disturbed",
    "full_name",
];

pub fn write_csv(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(COLUMNS)?;
    for mut record in results.records() {
        record.complete(&results.header().options);
        // serde takes tuples of at most 16, so the cells are grouped. The writer flattens the
        // groups, which must follow the order of `COLUMNS`.
        let case = (
            record.index,
            record.shuffle,
            spreadsheet_text(&record.set),
            spreadsheet_text(&record.puzzle),
            record.side,
            record.fill,
        );
        let verdict = (
            spreadsheet_text(&record.engine),
            record.status,
            record.solutions,
        );
        let times = [
            record.seconds,
            record.encode_seconds,
            record.load_seconds,
            record.solve_seconds,
        ];
        let formula_and_note = (
            record.variables,
            record.clauses,
            record.settled_by_reduction,
            record.note.as_deref().map(spreadsheet_text),
        );
        let terms = (
            record.limit_seconds,
            record.par2_seconds,
            record.seed,
            record.trial,
            record.engine_seed,
        );
        let kind = (record.grade, record.swept_fill().is_none());
        let timing = (record.clock, record.wall_seconds, record.disturbed);
        writer.serialize((
            case,
            verdict,
            times,
            record.counters.named().map(|(_, count)| count),
            formula_and_note,
            terms,
            kind,
            timing,
            record.full_name.as_deref().map(spreadsheet_text),
        ))?;
    }
    writer.flush()
}
