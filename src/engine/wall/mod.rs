//! The shield wall: a line of Vikings against a line of Saxons.
//!
//! ```
//! use holmgang::wall::{Battle, Winner};
//!
//! let outcome = Battle::new("MMMBBCJCBBMMM", "FFFWWKEKWWFFF")?.fight();
//! assert_eq!(outcome.winner(), Winner::Vikings);
//! assert_eq!(outcome.rounds(), 8);
//! assert_eq!(outcome.survivors(), "MMJMM");
//! assert_eq!(outcome.health(), [1, 2, 7, 2, 1]);
//! # Ok::<(), holmgang::Error>(())
//! ```
//!
//! A battle may bring its own fighters:
//!
//! ```
//! use holmgang::wall::{Battle, Fighter, Roster, Side};
//!
//! let archer = Fighter::new("archer", Side::Vikings, 4, 3);
//! let mut knight = Roster::STANDARD.get('K').expect("it is standard").clone();
//! knight.health = 12;
//! let roster = Roster::with([('A', archer), ('K', knight)])?;
//! let outcome = Battle::with_roster("MAJ", "KW", roster)?.fight();
//! assert_eq!((outcome.rounds(), outcome.health()), (6, &[11][..]));
//! # Ok::<(), holmgang::Error>(())
//! ```

mod battle;
mod error;
mod fighter;
mod line;
mod roster;
mod rules;
#[cfg(test)]
mod tests;

pub use battle::{Battle, Outcome, Winner};
pub(crate) use fighter::{DAMAGE, HEALTH, Letter, letters};
pub use fighter::{Fighter, Gift, Side};
pub use roster::Roster;
pub(crate) use rules::Field;
