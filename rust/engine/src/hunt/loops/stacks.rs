//! Laying small loops end to end.
//!
//! In an *aligned* loop the piles are equal, and in each pass through them both seats win back as many
//! cards as they lay. Such a *block* keeps to its own stretch of the piles, whatever lies above and
//! below it. So any blocks that use up the deck are a loop, and already a deal.

use super::best_few::BestFew;
use super::pattern::Pattern;
use super::ranks::Choice;
use super::words::{Form, MOST_LAYERS};
use super::{Builder, Built, Effort, Extent, Workshop};
use crate::error::Result;
use crate::hunt::Finder;

/// The most cards in one pile of a block.
const LARGEST_PILE: usize = 16;
/// Blocks that need an upset are listed only up to so many layers, since nothing prunes them.
const MOST_LAYERS_WITH_UPSETS: usize = 16;
/// How many blocks of each size are kept, and how many stacks are tried when there are new ones.
const BLOCKS_KEPT: usize = 64;
const STACKS_TRIED: u64 = 512;

struct Stacks<'a> {
    workshop: &'a Workshop<'a>,
    /// The blocks still to be listed, the next last.
    forms: Vec<Form>,
    /// Whether this stage tries stacks of `blocks`, and lists none.
    is_stacking: bool,
    /// By the cards in a pile, those that make the fewest demands.
    blocks: BestFew<usize, (u32, Pattern)>,
}

pub fn builder<'a>(workshop: &'a Workshop) -> Option<Box<dyn Builder + 'a>> {
    let (cards, disputes) = (workshop.setup.dealt(), workshop.alphabet.most_disputes());
    if !cards.is_multiple_of(4) || workshop.setup.sizes[0] != cards / 2 {
        return None;
    }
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
    let blocks = BestFew::new(BLOCKS_KEPT);
    Some(Box::new(Stacks { workshop, forms, is_stacking: false, blocks }))
}

impl Stacks<'_> {
    fn list(&self, form: Form, beginning: u64, effort: &mut Effort) -> Result<Built> {
        let Workshop { ranks, setup, .. } = self.workshop;
        form.list(self.workshop, beginning, effort, &mut |word, effort| {
            let Some(block) = Pattern::of(word, &form, ranks, effort)? else { return Ok(None) };
            let alone = block.clone().padded(setup.dealt(), ranks);
            if let Choice::Found(_) = ranks.choose(&alone, self.workshop.stream(0), effort)? {
                self.blocks.offer(form.piles[0], (block.demands(), block));
            }
            Ok(None)
        })
    }

    /// Tries one random stack.
    fn stack(&self, number: u64, effort: &mut Effort) -> Result<Built> {
        let mut left = self.workshop.setup.sizes[0];
        let mut can_fill = vec![true];
        let fitting = |left: usize, can_fill: &[bool]| {
            Vec::from_iter(
                self.blocks.kept.range(..=left).filter(|(pile, _)| can_fill[left - **pile]),
            )
        };
        (1..=left).for_each(|cards| can_fill.push(!fitting(cards, &can_fill).is_empty()));
        if !can_fill[left] {
            return Ok(None);
        }
        let mut stream = self.workshop.stream((self.forms.len() as u64) << 32 | number);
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
        let built = self.workshop.deal_from(&stack, effort);
        effort.given_up = given_up;
        built
    }
}

impl Builder for Stacks<'_> {
    fn finder(&self) -> Finder {
        Finder::Stacking
    }

    fn share(&self) -> u64 {
        2
    }

    fn tasks(&self) -> u64 {
        match self.is_stacking {
            true => STACKS_TRIED,
            false => self.forms.last().map_or(0, |form| form.beginnings(self.workshop).1),
        }
    }

    fn run(&self, task: u64, effort: &mut Effort) -> Result<Built> {
        match self.forms.last() {
            Some(&form) if !self.is_stacking => self.list(form, task, effort),
            _ => self.stack(task, effort),
        }
    }

    fn next_stage(&mut self) {
        if !std::mem::take(&mut self.is_stacking) {
            self.forms.pop();
            self.is_stacking = self.blocks.update();
        }
    }

    fn extent(&self) -> Extent {
        let single = self.forms.iter().filter(|form| form.disputes <= 1 && !form.upsets);
        Extent {
            finder: Finder::Stacking,
            length: single.map(|form| form.layers - 2).min().unwrap_or(MOST_LAYERS),
            disputes: 1,
            without_upsets: false,
        }
    }
}
