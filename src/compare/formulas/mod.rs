//! Formulas as the cases of a comparison, and the judge of a SAT solver.
//!
//! | file | its job |
//! |---|---|
//! | `content` | Telling a file with a formula from a file of puzzles. |
//! | `question` | A formula as it is stored, shuffled and put to a solver. |
//! | `run` | One timed run of a back end on a formula. |
//! | `referee` | Testing an outside solver's word that there is no model. |
//! | `ladder` | The built-in formulas for testing a solver. |
//! | `trial` | One run of an outside solver, and what was wrong with it. |
//! | `counterexample` | Shrinking a formula on which it fails, and saying what was found. |

pub mod content;
pub mod counterexample;
pub mod ladder;
pub mod question;
pub mod referee;
pub mod run;
pub mod trial;
