//! Laying small loops end to end.
//!
//! In an *aligned* loop the piles are equal, and in each pass through them both seats win back as many
//! cards as they lay. Such a *block* keeps to its own stretch of the piles, whatever lies above and
//! below it. So any blocks that use up the deck are a loop, and already a deal.

use serde::{Deserialize, Serialize};

use super::builder::{Build, Builder};
use super::effort::Effort;
use super::form::{Form, MOST_LAYERS};
use super::pattern::Pattern;
use super::ranks::Choice;
use super::to_deal;
use super::workshop::{Built, Workshop};
use crate::error::Result;
use crate::hunt::findings::{Finder, Findings};
use crate::hunt::search::Covered;
use crate::rules::AnyRules;

/// The most cards in one pile of a block.
const LARGEST_PILE: usize = 16;
/// The most layers of a listed block that needs an upset. The levels cannot prune such blocks.
const MOST_LAYERS_WITH_UPSETS: usize = 16;
/// How many stacks are tried whenever there are new blocks.
const STACKS_TRIED: u64 = 512;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stacks {
    /// How many of the [`forms`] are still to be listed.
    forms_left: usize,
    /// Whether this stage tries stacks, and lists no blocks.
    is_stacking: bool,
    /// The `changes` of the known blocks, when this stage began.
    changes: u64,
}

/// The forms of blocks, the first to be listed last.
fn forms(workshop: &Workshop) -> Vec<Form> {
    let (cards, disputes) = (workshop.setup.dealt(), workshop.alphabet.most_disputes());
    let mut forms = Vec::new();
    for pile in (2..=LARGEST_PILE.min(cards / 2)).step_by(2) {
        for layers in (pile..=MOST_LAYERS).step_by(pile) {
            let (piles, least) = ([pile; 2], [0; 2]);
            let form =
                Form { layers, piles, leader: 0, least, aligned: true, disputes, upsets: false };
            forms.push(Form { disputes: disputes.min(1), ..form });
            if disputes > 1 {
                forms.push(form);
            }
            if workshop.ranks.has_upsets() && layers <= MOST_LAYERS_WITH_UPSETS {
                forms.push(Form { upsets: true, ..form });
            }
        }
    }
    // Deeper disputes make many more words, so their turn comes later.
    let cost = |form: &Form| form.layers * if form.disputes > 1 { 2 } else { 1 };
    forms.sort_by_key(|form| std::cmp::Reverse((cost(form), form.piles)));
    forms
}

impl Stacks {
    pub fn new(workshop: &Workshop) -> Option<Self> {
        let setup = &workshop.setup;
        let fits = matches!(setup.rules, AnyRules::Battles(_))
            && setup.dealt().is_multiple_of(4)
            && setup.sizes[0] == setup.dealt() / 2;
        fits.then(|| Self { forms_left: forms(workshop).len(), is_stacking: false, changes: 0 })
    }

    /// The form whose blocks this stage lists.
    fn form(&self, workshop: &Workshop) -> Option<Form> {
        forms(workshop)[..self.forms_left].last().copied().filter(|_| !self.is_stacking)
    }

    /// Tries one random stack of the known blocks.
    fn stack(
        &self,
        workshop: &Workshop,
        known: &Findings,
        number: u64,
        effort: &mut Effort,
    ) -> Result<Built> {
        let mut left = workshop.setup.sizes[0];
        let mut can_fill = vec![true];
        let fitting = |left: usize, can_fill: &[bool]| {
            let sizes = known.blocks.kinds.iter();
            Vec::from_iter(sizes.filter(|&&(pile, _)| pile <= left && can_fill[left - pile]))
        };
        (1..=left).for_each(|cards| can_fill.push(!fitting(cards, &can_fill).is_empty()));
        if !can_fill[left] {
            return Ok(None);
        }
        let mut stream = workshop.stream((self.forms_left as u64) << 32 | number);
        let mut stack = Pattern::default();
        while left > 0 {
            let sizes = fitting(left, &can_fill);
            let (pile, blocks) = sizes[stream.below(sizes.len())];
            // The blocks that ask least are the likeliest.
            let among = 1 + stream.below(blocks.len());
            if let Some((_, block)) = blocks.iter().nth(stream.below(among)) {
                stack.stack(block);
            }
            left -= pile;
        }
        // Stacks are only sampled, so one that is given up takes nothing from what was searched.
        let given_up = effort.given_up;
        let built = to_deal::from_pattern(workshop, &stack, effort);
        effort.given_up = given_up;
        built
    }
}

impl Builder for Stacks {
    const FINDER: Finder = Finder::Stacking;

    fn share(&self) -> u64 {
        2
    }

    fn tasks(&self, workshop: &Workshop) -> u64 {
        let stacks = if self.is_stacking { STACKS_TRIED } else { 0 };
        self.form(workshop).map_or(stacks, |form| form.beginnings(workshop).1)
    }

    fn stage<'a>(&'a self, workshop: &'a Workshop, known: &'a Findings) -> Build<'a> {
        let Some(form) = self.form(workshop) else {
            return Box::new(|task, _, effort| self.stack(workshop, known, task, effort));
        };
        let Workshop { ranks, setup, .. } = workshop;
        Box::new(move |beginning, found, effort| {
            form.list(workshop, beginning, effort, &mut |word, effort| {
                let Some(block) = Pattern::of(word, &form, ranks, effort)? else { return Ok(None) };
                let alone = block.clone().padded(setup.dealt(), ranks);
                if let Choice::Found(_) = ranks.choose(&alone, workshop.stream(0), effort)? {
                    found.blocks.offer(&form.piles[0], (block.demands(), block));
                }
                Ok(None)
            })
        })
    }

    fn next_stage(&mut self, known: &Findings) {
        self.forms_left -= usize::from(!self.is_stacking);
        self.is_stacking = known.blocks.changes != self.changes;
        self.changes = known.blocks.changes;
    }

    fn describe(&self, workshop: &Workshop, covered: &mut Covered) {
        let left = forms(workshop).into_iter().take(self.forms_left);
        let simple = left.filter(|form| form.disputes <= 1 && !form.upsets);
        let layers = simple.map(|form| form.layers - 2).min().unwrap_or(MOST_LAYERS);
        if layers > 0 {
            covered.phrases.push(format!("some stacks of aligned loops of up to {layers} layers"));
        }
    }

    fn fits(&self, workshop: &Workshop) -> bool {
        Self::new(workshop).is_some_and(|first| self.forms_left <= first.forms_left)
    }
}
