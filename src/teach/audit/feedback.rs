//! An audit in words: at length, and as one line for a class's table.

use super::findings::{
    Audit, Blamed, Finding, GivensVerdict, Strength, TooStrict, TooWeak, Verdict,
};
use crate::base::search::GaveUp;
use crate::base::wording::{
    Message, Setting, Wording, display_as_text, message, plural, printable,
};
use crate::encode::literal_in_words;
use crate::encode::numbering::say_layout;
use crate::formats::text::picture;
use crate::puzzle::{Cell, Digit};
use crate::sat::cnf::Lit;

const MOST_LISTED: usize = 10;

/// Something that keeps a formula from passing.
struct Fault {
    /// One or more sentences.
    what: Message,
    next_step: Message,
}

fn fault(what: impl Into<Message>, next_step: impl Into<Message>) -> Fault {
    Fault {
        what: what.into(),
        next_step: next_step.into(),
    }
}

impl Audit {
    /// The mark, in a front's own words.
    pub fn text(&self, wording: &Wording) -> String {
        let mut lines = vec![self.verdict.to_string()];
        // The evidence is of no use if the variables are misread.
        if self.misreading().is_some() {
            lines.push(self.feedback(wording));
            return lines.join("\n");
        }
        lines.extend(self.malformation().map(|fault| wording.spell(fault.what)));
        lines.push(wording.spell(self.reading()));
        lines.extend(self.parts());
        lines.push(self.of_soundness(wording));
        if self.is_hidden_by_givens() {
            lines.push(wording.spell(models_are_right()));
        } else {
            lines.push(self.of_completeness(wording));
            lines.extend(self.of_unit_clauses());
        }
        lines.extend(
            self.measures()
                .filter(|_| self.verdict == Verdict::Equivalent),
        );
        lines.extend(
            self.faults()
                .into_iter()
                .map(|fault| wording.spell(message!["Next: ", fault.next_step, "."])),
        );
        lines.join("\n")
    }

    /// One line for the formula's author: each fault, and what to do about it.
    pub fn feedback(&self, wording: &Wording) -> String {
        let faults = self
            .faults()
            .into_iter()
            .map(|fault| message![fault.what, " Next: ", fault.next_step, "."]);
        let sentences = match self.verdict {
            Verdict::Equivalent => self.praise(),
            _ => Message::join(faults, " "),
        };
        sentences.text(wording)
    }

    fn praise(&self) -> Message {
        if self.circumstances.is_models_only {
            "Its models are right.".into()
        } else if !self.unexplained.is_empty() {
            message![
                "The rules are right, and its unit clauses leave a model. With ",
                Setting::Puzzle,
                " they are marked as givens."
            ]
        } else if self.has_givens() {
            "The rules and the givens are right.".into()
        } else {
            "The rules are right.".into()
        }
    }

    fn has_givens(&self) -> bool {
        self.target.givens().filled().next().is_some()
    }

    /// The two halves on which the mark rests.
    fn halves(&self) -> (&Finding<TooWeak>, &Finding<TooStrict>) {
        match self.circumstances.is_models_only {
            true => (&self.soundness, &self.completeness),
            false => (&self.rules.soundness, &self.rules.completeness),
        }
    }

    fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::from_iter(self.malformation());
        match self.misreading() {
            Some(misreading) => faults.push(misreading),
            None if self.is_hidden_by_givens() => {
                faults.extend(self.faults_of_the_halves().next().map(|too_weak| {
                    let what = message![too_weak.what, " ", models_are_right()];
                    fault(
                        what,
                        "state every rule for every cell, whatever the givens are",
                    )
                }))
            }
            None => {
                faults.extend(self.faults_of_the_halves());
                faults.extend(self.faults_of_the_givens());
                faults.extend(self.unfinished());
            }
        }
        faults
    }

    fn malformation(&self) -> Option<Fault> {
        let flaws = printable(&self.flaws.join("; "));
        let what = format!("A solver would refuse the file, or read it otherwise: {flaws}.");
        let next_step = match self.is_zero_based {
            true => "add 1 to every variable, as was done to mark the rest",
            false => {
                "write one true header, and then only clauses, each with a 0 and a line break after it"
            }
        };
        (!self.flaws.is_empty()).then(|| fault(what, next_step))
    }

    /// Why its variables do not mean what they were read as, or may not.
    fn misreading(&self) -> Option<Fault> {
        let side = self.target.rules().side();
        if let Some(doubt) = &self.doubt {
            Some(fault(
                format!("It cannot be told what its variables mean: {doubt}."),
                say_layout(),
            ))
        } else if self.verdict == Verdict::Equivalent {
            None
        } else if let Some(misfit) = self.circumstances.misfit {
            let next_step = format!(
                "state the rules of a {side}×{side}, with a variable for each cell and digit"
            );
            Some(fault(
                format!("It cannot be right, as {misfit}."),
                next_step,
            ))
        } else {
            let numbering = self.circumstances.forbidden_numbering?;
            let what = message![
                format!("It seems to have the {numbering} numbering, which "),
                Setting::Strict,
                " does not allow."
            ];
            Some(fault(
                what,
                format!(
                    "use the {} numbering, and see that rows and columns are not exchanged",
                    self.numbering
                ),
            ))
        }
    }

    fn faults_of_the_halves(&self) -> impl Iterator<Item = Fault> {
        let (soundness, completeness) = self.halves();
        let subject = if self.circumstances.is_models_only {
            "Its clauses"
        } else {
            "Its rules"
        };
        let too_weak = soundness.fault().map(|TooWeak { broken_rule, .. }| {
            fault(
                format!("{subject} accept a broken grid: {broken_rule}."),
                "add the clauses that forbid that",
            )
        });
        let too_strict = completeness.fault().map(|TooStrict { blamed, .. }| {
            let first = blamed
                .first()
                .map(|clause| format!(", first at {}", self.quoted(clause, " ")));
            fault(
                format!(
                    "{subject} reject a valid grid{}.",
                    first.unwrap_or_default()
                ),
                "find the loop that writes that clause, as it states no rule",
            )
        });
        too_weak.into_iter().chain(too_strict)
    }

    fn faults_of_the_givens(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        if let lacking @ [_, ..] = &self.lacking()[..] {
            let what = format!(
                "It lacks {}: {}.",
                plural(lacking.len(), "given"),
                named(lacking)
            );
            faults.push(fault(what, "write a unit clause for every given"));
        }
        if let forbidden @ [_, ..] = &self.circumstances.forbidden_givens[..] {
            let what = format!(
                "It has no positive unit clause for {}: {}.",
                plural(forbidden.len(), "given"),
                named(forbidden)
            );
            faults.push(fault(
                what,
                message![
                    "write each given as a positive unit clause, as ",
                    Setting::Strict,
                    " demands"
                ],
            ));
        }
        if let wrong @ [first, ..] = self.wrong() {
            let count = plural(wrong.len(), "unit clause");
            let what = format!(
                "It has {count} that the puzzle does not give, first at {}.",
                self.quoted(first, " ")
            );
            faults.push(fault(
                what,
                "write a unit clause for each given, and none for a blank",
            ));
        }
        if self.has_no_model() {
            let what = format!(
                "No valid grid keeps its {}.",
                plural(self.unexplained.len(), "unit clause")
            );
            faults.push(fault(
                what,
                message![
                    "name the puzzle with ",
                    Setting::Puzzle,
                    ", to see which are wrong"
                ],
            ));
        }
        faults
    }

    fn unfinished(&self) -> Option<Fault> {
        let limit = self
            .circumstances
            .limit
            .filter(|_| self.passes().is_none())?;
        let next_step = match limit {
            GaveUp::Time => message!["try a longer ", Setting::Timeout],
            GaveUp::Steps => message!["try a higher ", Setting::MaxSteps],
            GaveUp::Interrupted => "run it again".into(),
            GaveUp::Stuck => "try a puzzle with smaller sums".into(),
        };
        Some(fault(
            format!(
                "It was neither proved nor refuted: {}.",
                why_unfinished(limit)
            ),
            next_step,
        ))
    }

    /// So it is with a formula that was simplified by its givens. Its other faults are then of that one's making.
    fn is_hidden_by_givens(&self) -> bool {
        self.rules.verdict == Verdict::TooWeak && self.models() == Verdict::Equivalent
    }

    /// The givens that it does not state in any form.
    fn lacking(&self) -> Vec<(Cell, Digit)> {
        let missing = self
            .givens
            .iter()
            .flat_map(|givens| givens.missing.iter().copied());
        missing
            .filter(|given| !self.circumstances.forbidden_givens.contains(given))
            .collect()
    }

    fn wrong(&self) -> &[Blamed] {
        self.givens.as_ref().map_or(&[], |givens| &givens.wrong)
    }

    fn has_no_model(&self) -> bool {
        !self.unexplained.is_empty()
            && self.rules.completeness.is_proved()
            && self.completeness.fault().is_some()
    }

    fn reading(&self) -> Message {
        let side = self.target.rules().side();
        let givens = if self.has_givens() {
            ", with the puzzle's givens"
        } else {
            ""
        };
        let (soundness, completeness) = self.halves();
        let doubt = match Verdict::of(soundness, completeness) {
            Verdict::Equivalent => Message::default(),
            _ => message!["; if that is wrong, ", say_layout()],
        };
        message![
            format!(
                "Read as {side}×{side} in the {} numbering{givens}",
                self.numbering
            ),
            doubt,
            "."
        ]
    }

    /// The verdicts on the rules and the givens, where there is more to the mark than the rules.
    fn parts(&self) -> Option<String> {
        let rules = self.rules.verdict;
        match &self.givens {
            _ if self.circumstances.is_models_only => Some("Only its models are marked.".into()),
            Some(givens) if self.has_givens() || givens.verdict != GivensVerdict::Exact => {
                Some(format!(
                    "The rules alone are {rules}, and the givens are {}.",
                    givens.verdict
                ))
            }
            _ if self.unexplained.is_empty() && self.flaws.is_empty() => None,
            _ => Some(format!("The rules alone are {rules}.")),
        }
    }

    fn of_soundness(&self, wording: &Wording) -> String {
        match self.halves().0 {
            Finding::Proved => "Proved: the formula accepts only valid grids.".into(),
            Finding::Open(why) => {
                format!("Not settled whether it accepts only valid grids: {why}.")
            }
            Finding::Refuted(TooWeak {
                grid,
                broken_rule,
                cells,
            }) => format!(
                "The formula accepts this grid, which breaks a rule: {broken_rule}.\n{}",
                picture(&self.target.without_givens(), grid, cells, wording)
            ),
        }
    }

    fn of_completeness(&self, wording: &Wording) -> String {
        match self.halves().1 {
            Finding::Proved => "Proved: the formula accepts every valid grid.".into(),
            Finding::Open(why) => {
                format!("Not settled whether it accepts every valid grid: {why}.")
            }
            Finding::Refuted(TooStrict { grid, blamed }) => {
                let lits = blamed
                    .iter()
                    .take(MOST_LISTED)
                    .flat_map(|clause| &clause.literals);
                let cells = Vec::from_iter(
                    lits.filter_map(|lit| Some(self.numbering.meaning(grid.side(), lit.var())?.0)),
                );
                let drawing = picture(&self.target.without_givens(), grid, &cells, wording);
                format!(
                    "The formula rejects this valid grid.\n{drawing}\nThe clauses to blame:{}",
                    self.listed(blamed)
                )
            }
        }
    }

    fn of_unit_clauses(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let lacking @ [_, ..] = &self.lacking()[..] {
            lines.push(format!(
                "These givens have no unit clause: {}.",
                named(lacking)
            ));
        }
        if let forbidden @ [_, ..] = &self.circumstances.forbidden_givens[..] {
            lines.push(format!(
                "These givens are stated, but by no positive unit clause: {}.",
                named(forbidden)
            ));
        }
        if !self.wrong().is_empty() {
            lines.push(format!(
                "These unit clauses are not the puzzle's givens:{}",
                self.listed(self.wrong())
            ));
        }
        if self.has_no_model() {
            lines.push(format!(
                "No valid grid keeps all of these unit clauses:{}",
                self.listed(&self.unexplained)
            ));
        } else if !self.unexplained.is_empty() && self.completeness.is_proved() {
            lines.push(format!(
                "It has {}, like givens, which leave a model.",
                plural(self.unexplained.len(), "unit clause")
            ));
        }
        lines
    }

    fn measures(&self) -> Option<String> {
        let finds = match self.propagation? {
            Strength::None => "does not find even naked singles",
            Strength::NakedSingles => "finds naked singles",
            Strength::HiddenSingles => "finds naked and hidden singles",
            Strength::Locked => "finds singles and locked candidates",
        };
        let (variables, clauses) = (self.variables, self.clauses);
        Some(format!(
            "It has {variables} variables and {clauses} clauses, and unit propagation {finds}."
        ))
    }

    fn listed(&self, clauses: &[Blamed]) -> String {
        let lines = clauses
            .iter()
            .take(MOST_LISTED)
            .map(|clause| format!("\n  {}", self.quoted(clause, "    ")));
        String::from_iter(lines) + &more(clauses.len(), "\n  ")
    }

    /// As the file has it, and in words.
    fn quoted(&self, Blamed { line, literals }: &Blamed, gap: &str) -> String {
        let in_words = |lit: &Lit| {
            literal_in_words(
                *lit,
                self.numbering
                    .meaning(self.target.rules().side(), lit.var()),
                "auxiliary",
            )
        };
        let numbers: String = literals.iter().map(|lit| format!("{lit} ")).collect();
        let words = if literals.is_empty() {
            "never true".into()
        } else {
            Vec::from_iter(literals.iter().map(in_words)).join(", or ")
        };
        format!("line {line}: {numbers}0{gap}({words})")
    }
}

fn models_are_right() -> Message {
    message![
        "Its models are right, but so are a stored answer's. To mark just those, use ",
        Setting::ModelsOnly,
        "."
    ]
}

pub(super) fn why_unfinished(limit: GaveUp) -> String {
    match limit {
        GaveUp::Stuck => "the puzzle's sums and lines have too many states to write out".into(),
        other => other.to_string(),
    }
}

fn named(givens: &[(Cell, Digit)]) -> String {
    let named = Vec::from_iter(
        givens
            .iter()
            .take(MOST_LISTED)
            .map(|(cell, digit)| format!("{cell}={digit}")),
    );
    named.join(" ") + &more(givens.len(), " ")
}

fn more(count: usize, before: &str) -> String {
    if count > MOST_LISTED {
        format!("{before}and {} more", count - MOST_LISTED)
    } else {
        String::new()
    }
}

display_as_text!(Audit);
