//! Smaller versions of a hydra.

use crate::engine::hydra::{Action, Goal, VariantHydra, VariantSword};
use crate::puzzle::{Setup, Shrink, boxed};

const SIZE_OF_A_SWORD: u128 = 10;

impl Shrink for VariantHydra {
    /// The sum of all the numbers, and some more for each sword. Small numbers make short plans.
    fn size(&self) -> u128 {
        let numbers = self.swords.iter().map(|sword| match sword.action {
            Action::Cut(number) | Action::Divide(number) => {
                number + sword.regrow.map_or(0, |it| it + 1)
            }
        });
        let sum = self.heads
            + self.regrow.unwrap_or(0)
            + numbers.sum::<u64>()
            + u64::from(self.goal != Goal::Moves);
        SIZE_OF_A_SWORD * self.swords.len() as u128 + u128::from(sum)
    }

    fn neighbours(&self) -> Vec<Box<dyn Setup>> {
        let mut hydras = vec![Self { goal: Goal::Moves, ..self.clone() }];
        hydras.extend(smaller(self.heads, 1).map(|heads| Self { heads, ..self.clone() }));
        for (index, &sword) in self.swords.iter().enumerate() {
            for replacement in weaker(sword).into_iter().map(Some).chain([None]) {
                let mut hydra = self.clone();
                hydra.swords.splice(index..=index, replacement);
                hydras.push(hydra);
            }
        }
        let regrow = self.regrow.unwrap_or(0);
        for less in smaller(regrow, 0).filter(|&less| less < regrow) {
            let mut hydra = Self { regrow: Some(less), ..self.clone() };
            hydras.push(hydra.clone());
            // Lowering the strong swords with the regrowth keeps their nets, and so the plan's shape.
            for sword in &mut hydra.swords {
                if let Action::Cut(cut) = &mut sword.action
                    && *cut > regrow
                {
                    *cut -= regrow - less;
                }
            }
            hydras.push(hydra);
        }
        // This drops a sword that has become the same as another.
        let valid = hydras
            .into_iter()
            .filter_map(|it| Self::new(it.heads, it.regrow, &it.swords, it.goal).ok());
        valid
            .filter(|hydra| hydra.regrow.is_some() || !hydra.swords.is_empty())
            .map(boxed)
            .collect()
    }
}

fn smaller(number: u64, least: u64) -> impl Iterator<Item = u64> {
    let options = [
        least,
        number / 1000,
        number / 2,
        number - number / 8,
        number.saturating_sub(2),
        number.saturating_sub(1),
    ];
    options.into_iter().filter(move |&option| option >= least)
}

fn weaker(sword: VariantSword) -> Vec<VariantSword> {
    let actions: Vec<_> = match sword.action {
        Action::Cut(cut) => smaller(cut, 1).map(Action::Cut).collect(),
        Action::Divide(by) => smaller(by, 2).map(Action::Divide).collect(),
    };
    let regrowths =
        sword.regrow.into_iter().flat_map(|regrow| smaller(regrow, 0).map(Some).chain([None]));
    let swords = actions.into_iter().map(|action| VariantSword { action, ..sword });
    swords.chain(regrowths.map(|regrow| VariantSword { regrow, ..sword })).collect()
}
