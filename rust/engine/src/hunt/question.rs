//! What a hunt asks, and the tables that all its searches share.

use std::sync::{Arc, OnceLock};

use super::findings::{Candidate, Findings, Piece, Scored, WIDTHS};
use super::long::pile_model::PileModel;
use super::loops::workshop::Workshop;
use super::reverse::undo::TrickReader;
use crate::cards::{Card, Code};
use crate::deals::{Pack, Sample};
use crate::error::{Result, ensure};
use crate::options::options;
use crate::setup::Setup;
use crate::simd::Kernel;

options! {
    Target { Longest, Endless }
}

pub struct Question {
    /// The whole of `setup.deck` is dealt. If there is a deal to improve on, the deck is in that
    /// deal's order.
    pub setup: Arc<Setup>,
    pub target: Target,
    pub seed: u64,
    /// How many shuffles to try, at most. The shuffles are the games of `sample`.
    pub steps: u64,
    pub sample: Sample,
    pub cap: Kernel,
    /// `None` where games cannot be played backwards.
    pub tricks: Option<Arc<TrickReader>>,
    /// `None` unless loops are wanted, and can be built.
    pub workshop: Option<Workshop>,
    pile_model: OnceLock<PileModel>,
}

impl Question {
    pub fn new(setup: Setup, target: Target, seed: u64, steps: u64, cap: Kernel) -> Result<Self> {
        ensure!(!setup.rules.has_chance(), "a hunt needs rules without chance");
        ensure!(setup.dealt() == setup.deck.len(), "a hunt deals the whole deck");
        let pack = Pack::new(&setup, &setup.deck, &vec![Vec::new(); setup.sizes.len()])?;
        let sample = Sample::new(pack, &setup.sizes, seed, steps);
        let (tricks, setup) = (TrickReader::of(&setup).map(Arc::new), Arc::new(setup));
        let workshop = (tricks.clone().filter(|_| target == Target::Endless))
            .map(|tricks| Workshop::new(setup.clone(), tricks, seed));
        let pile_model = OnceLock::new();
        Ok(Self { setup, target, seed, steps, sample, cap, tricks, workshop, pile_model })
    }

    pub fn pile_model(&self) -> &PileModel {
        self.pile_model.get_or_init(|| PileModel::learn(&self.setup, &self.setup.deck))
    }

    /// Whether findings from a file or another process can be of this deck.
    pub fn admits(&self, found: &Findings) -> bool {
        let (cards, ranks) = (self.setup.dealt(), self.setup.ranks.count());
        let is_piece = |stock: &Vec<u8>, Piece { kinds, .. }: &Piece| {
            let copies = |kind| kinds.iter().filter(|&&it| usize::from(it) == kind).count();
            kinds.len() == stock.iter().map(|&copies| usize::from(copies)).sum()
                && !kinds.is_empty()
                && stock.iter().enumerate().all(|(kind, &it)| copies(kind) == usize::from(it))
        };
        found.games.iter().chain(&found.endless).all(|game| self.admits_game(game))
            && found.candidates.iter().all(|candidate| self.admits_candidate(candidate))
            && found
                .blocks
                .all(|&pile, (_, block)| 2 * pile <= cards && block.is_block(pile, ranks))
            && found.pieces.all(is_piece)
    }

    pub fn admits_game(&self, game: &Scored) -> bool {
        self.is_deal(&game.codes)
    }

    pub fn admits_candidate(&self, candidate: &Candidate) -> bool {
        (WIDTHS.0..=WIDTHS.1).contains(&candidate.width)
            && candidate.skipped <= self.setup.max_battles
            && self.is_deal(&candidate.deal)
    }

    fn is_deal(&self, codes: &[Code]) -> bool {
        let sorted = |mut cards: Vec<Card>| {
            cards.sort_unstable();
            cards
        };
        let cards = codes.iter().map(|&code| self.setup.ranks.cards().get(usize::from(code)));
        let cards = cards.map(Option::<&Card>::copied).collect::<Option<_>>();
        cards.map(sorted) == Some(sorted(self.setup.deck.clone()))
    }
}
