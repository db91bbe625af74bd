//! The builder that tries words of the whole deck, shortest first.

use serde::{Deserialize, Serialize};

use super::builder::{Build, Builder};
use super::form::{Form, MOST_LAYERS};
use super::pattern::Pattern;
use super::to_deal;
use super::workshop::Workshop;
use crate::hunt::findings::{Finder, Findings};
use crate::hunt::search::{Covered, counted};
use crate::rules::AnyRules;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Words {
    /// The length of this stage's words.
    layers: usize,
    /// The most disputes in a battle.
    disputes: usize,
    /// Whether this builder lists the words that need an upset, such as the six taking the ace.
    upsets: bool,
}

impl Words {
    /// The builders, starting with single disputes, which give the fewest words and so reach
    /// furthest. No builder lists a word that an earlier builder lists.
    pub fn all(workshop: &Workshop) -> impl Iterator<Item = Self> {
        let most = workshop.alphabet.most_disputes();
        let kinds = [
            matches!(workshop.setup.rules, AnyRules::Battles(_)).then_some((most.min(1), false)),
            (most > 1).then_some((most, false)),
            workshop.ranks.has_upsets().then_some((most, true)),
        ];
        let kinds = kinds.into_iter().filter(move |_| kinds[0].is_some()).flatten();
        kinds.map(|(disputes, upsets)| Self { layers: 2, disputes, upsets })
    }

    /// The form for one start. A loop may be entered anywhere, so we enter it where seat 0 holds
    /// fewest cards. If the seats are alike, seat 0 is also the seat that comes nearer to losing.
    fn form(self, workshop: &Workshop, start: usize) -> Form {
        let Self { layers, disputes, upsets } = self;
        let leaders = workshop.alphabet.leaders();
        let (first, leader) = (1 + start / leaders, start % leaders);
        let piles = [first, workshop.setup.dealt() - first];
        let least = [first, if workshop.is_symmetric() { first } else { 1 }];
        Form { layers, piles, leader, least, aligned: false, disputes, upsets }
    }
}

/// How many choices there are for the size of seat 0's pile and the leader, where a word starts.
fn starts(workshop: &Workshop) -> u64 {
    let cards = workshop.setup.dealt();
    let sizes = if workshop.is_symmetric() { cards / 2 } else { cards - 1 };
    (sizes * workshop.alphabet.leaders()) as u64
}

impl Builder for Words {
    const FINDER: Finder = Finder::Words;

    fn share(&self) -> u64 {
        if self.upsets || self.disputes > 1 { 1 } else { 4 }
    }

    fn tasks(&self, workshop: &Workshop) -> u64 {
        let beginnings = self.form(workshop, 0).beginnings(workshop).1;
        if self.layers > MOST_LAYERS { 0 } else { starts(workshop) * beginnings }
    }

    fn stage<'a>(&'a self, workshop: &'a Workshop, _: &Findings) -> Build<'a> {
        let (starts, needs_deep_dispute) = (starts(workshop), self.disputes > 1 && !self.upsets);
        Box::new(move |task, _, effort| {
            let form = self.form(workshop, (task % starts) as usize);
            form.list(workshop, task / starts, effort, &mut |word, effort| {
                if needs_deep_dispute && word.iter().all(|letter| letter.disputes <= 1) {
                    return Ok(None);
                }
                match Pattern::of(word, &form, &workshop.ranks, effort)? {
                    Some(pattern) => to_deal::from_pattern(workshop, &pattern, effort),
                    None => Ok(None),
                }
            })
        })
    }

    fn next_stage(&mut self, _: &Findings) {
        self.layers += 2;
    }

    /// Each builder of words takes in more kinds than the one before, so its phrase goes first.
    fn describe(&self, workshop: &Workshop, covered: &mut Covered) {
        let layers = covered.word_layers.unwrap_or(usize::MAX).min(self.layers - 2);
        let outdoes_last = covered.word_layers.replace(layers) == Some(layers);
        let limits = [
            (self.disputes > 0).then(|| {
                format!("at most {} in a battle", counted(self.disputes as u64, "dispute"))
            }),
            (workshop.ranks.has_upsets() && !self.upsets).then(|| "no upset".into()),
        ];
        let limits = Vec::from_iter(limits.into_iter().flatten()).join(" and ");
        let with = if limits.is_empty() { "" } else { ", with " };
        if layers > 0 {
            let phrase = format!("all words of up to {layers} layers{with}{limits}");
            covered.phrases.splice(..usize::from(outdoes_last), [phrase]);
        }
    }

    fn fits(&self, workshop: &Workshop) -> bool {
        (2..=MOST_LAYERS + 2).contains(&self.layers)
            && Self::all(workshop).any(|first| first == Self { layers: 2, ..*self })
    }
}
