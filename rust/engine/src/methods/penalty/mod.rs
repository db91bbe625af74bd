//! Penalty games on bit masks: ordinary cards are skipped in runs, so only a penalty card costs a step.

use std::hint::select_unpredictable;

use super::{Ending, MOST_BATTLES, Plan, Tuned, Verdict};
use crate::cards::Code;
use crate::deals::Batch;
use crate::error::Result;
use crate::rules::{AnyRules, Empty};
use crate::setup::Setup;
use crate::simd::Kernel;
use crate::simd::{Lanes, OnWords, Words};
use crate::stop::StopCheck;

/// A pile and the mark after its last card fit a word.
const MAX_CARDS: usize = 64;
const MAX_PENALTY_CARDS: usize = 16;
const MAX_PENALTY: u16 = 15;
/// Most games end before this battle, and so never save a position.
const FIRST_SAVE: u64 = 256;

pub(super) fn plan(kernel: Kernel, setup: &Setup) -> Option<Plan<'_>> {
    let AnyRules::Penalties(rules) = &setup.rules else { return None };
    // This method has no vectors. It gains only the bit instructions that come with AVX2.
    let lanes = Lanes::on(kernel).filter(|_| kernel != Kernel::Avx512)?;
    let penalties: Vec<_> = setup.ranks.cards().iter().map(|&card| rules.penalty(card)).collect();
    let penalty_cards = setup.deck.iter().filter(|&&card| rules.penalty(card) > 0).count();
    let fits = setup.sizes.len() == 2
        && setup.dealt() <= MAX_CARDS
        && penalty_cards.min(setup.dealt()) <= MAX_PENALTY_CARDS
        && penalties.iter().all(|&penalty| penalty <= MAX_PENALTY);
    fits.then_some(Box::new(move || {
        let (answer, empty) = (rules.answer, rules.empty);
        Box::new(PenaltyMethod { lanes, penalties, answer, empty, codes: Vec::new() })
    }))
}

struct PenaltyMethod {
    lanes: Lanes,
    /// By code.
    penalties: Vec<u16>,
    answer: bool,
    empty: Empty,
    codes: Vec<Code>,
}

impl Tuned for PenaltyMethod {
    fn play(
        &mut self,
        batch: &Batch,
        verdicts: &mut [Verdict],
        stop: &mut StopCheck,
    ) -> Result<()> {
        self.lanes.run(PlayBatch { method: self, batch, verdicts, stop })
    }
}

struct PlayBatch<'a, 'b> {
    method: &'a mut PenaltyMethod,
    batch: &'a Batch<'a>,
    verdicts: &'a mut [Verdict],
    stop: &'a mut StopCheck<'b>,
}

impl OnWords for PlayBatch<'_, '_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<V: Words>(self) -> Result<()> {
        let Self { method, batch, verdicts, stop } = self;
        let PenaltyMethod { penalties, answer, empty, codes, .. } = method;
        let max_battles = batch.setup.max_battles;
        for tag in 0..batch.deals.count() {
            batch.codes(tag, codes);
            let (first, second) = codes.split_at(batch.setup.sizes[0]);
            let piles = [MaskPile::of(first, penalties), MaskPile::of(second, penalties)];
            let marks = piles[0].marks.count_ones() + piles[1].marks.count_ones();
            let verdict = match (*answer, *empty) {
                _ if marks as usize > MAX_PENALTY_CARDS + 2 => {
                    Verdict::bare(tag, Ending::Unsettled)
                }
                (true, Empty::PlaysOn) => play::<true, false>(piles, tag, max_battles),
                (false, Empty::PlaysOn) => play::<false, false>(piles, tag, max_battles),
                (true, Empty::Loses) => play::<true, true>(piles, tag, max_battles),
                (false, Empty::Loses) => play::<false, true>(piles, tag, max_battles),
            };
            verdicts[verdict.tag()] = verdict;
            stop.spend(1024)?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct MaskPile {
    /// A one for each penalty card, top first, and another after the last card.
    marks: u64,
    /// The penalties in order, four bits each.
    penalties: u64,
}

impl MaskPile {
    #[inline(always)]
    fn of(codes: &[Code], penalties: &[u16]) -> Self {
        codes.iter().rfold(Self { marks: 1, penalties: 0 }, |pile, &code| {
            let penalty = u64::from(penalties[usize::from(code)]);
            Self {
                marks: pile.marks << 1 | u64::from(penalty > 0),
                penalties: select_unpredictable(
                    penalty > 0,
                    pile.penalties << 4 | penalty,
                    pile.penalties,
                ),
            }
        })
    }

    #[inline(always)]
    fn size(self) -> u32 {
        (self.marks | 1).ilog2()
    }

    #[inline(always)]
    fn select(condition: bool, yes: Self, no: Self) -> Self {
        Self {
            marks: select_unpredictable(condition, yes.marks, no.marks),
            penalties: select_unpredictable(condition, yes.penalties, no.penalties),
        }
    }
}

#[inline(always)]
fn play<const ANSWER: bool, const EMPTY_LOSES: bool>(
    piles: [MaskPile; 2],
    tag: usize,
    max_battles: u64,
) -> Verdict {
    // Whoever laid the last penalty card *claims* the table, and so leads the next battle.
    let ([mut claimer, mut payer], mut seat) = (piles, 0);
    let (mut battles, mut cards_played) = (0, 0);
    let (mut saved, mut saved_at, mut next_save) =
        ((MaskPile { marks: 0, penalties: 0 }, payer, 0), 0, FIRST_SAVE);
    loop {
        battles += 1;
        let (opening, leader, earlier_cards) = ([claimer, payer], seat, cards_played);
        // `empty` matters only in the first battle that empties a pile, which is then played again.
        let emptied = || {
            let (loser, cards) = first_to_empty(opening, ANSWER);
            let counters = [battles, 0, earlier_cards + cards];
            Verdict::ended(tag, Ending::win(leader ^ loser ^ 1), counters, max_battles)
        };
        // They lay in turn until one of them reaches a mark.
        let (led, followed) = (claimer.marks.trailing_zeros(), payer.marks.trailing_zeros());
        let follows = followed < led;
        let layers = led.min(followed);
        (claimer, payer) =
            (MaskPile::select(follows, payer, claimer), MaskPile::select(follows, claimer, payer));
        seat ^= usize::from(follows);
        let mut size = 2 * layers + u32::from(follows);
        claimer.marks >>= layers;
        payer.marks >>= layers + u32::from(follows);

        let (mut table, mut stored) = (MaskPile { marks: 0, penalties: 0 }, 0);
        let mut owed;
        loop {
            if EMPTY_LOSES && claimer.marks == 1 {
                return emptied();
            } else if claimer.marks == 1 {
                // That mark was the end of his pile.
                let counters = [battles, 0, cards_played + u64::from(size)];
                return Verdict::ended(tag, Ending::win(seat ^ 1), counters, max_battles);
            }
            owed = (claimer.penalties & 15) as u32;
            table.marks |= 1 << size;
            table.penalties |= u64::from(owed) << stored;
            (size, stored) = (size + 1, stored + 4);
            claimer = MaskPile { marks: claimer.marks >> 1, penalties: claimer.penalties >> 4 };
            let paid = payer.marks.trailing_zeros();
            if !ANSWER || paid >= owed {
                break;
            }
            payer.marks >>= paid;
            (claimer, payer, seat, size) = (payer, claimer, seat ^ 1, size + paid);
        }
        if EMPTY_LOSES && (claimer.marks == 1 || payer.marks >> owed <= 1) {
            return emptied();
        } else if payer.marks >> owed <= 1 {
            let counters = [battles, 0, cards_played + u64::from(size + payer.size())];
            return Verdict::ended(tag, Ending::win(seat), counters, max_battles);
        }
        if !ANSWER {
            let marks = payer.marks % (1 << owed);
            let moved = 4 * marks.count_ones();
            table.marks |= marks << size;
            table.penalties |= (payer.penalties % (1 << moved)).wrapping_shl(stored);
            payer.penalties >>= moved;
        }
        payer.marks >>= owed;
        size += owed;
        cards_played += u64::from(size);
        // The old end mark gives way to the table and a new one.
        let stored = 64 - (claimer.penalties.leading_zeros() & !3);
        claimer.marks += (table.marks + (1 << size) - 1) << claimer.size();
        claimer.penalties |= table.penalties << stored;

        if battles >= FIRST_SAVE {
            if (claimer, payer, seat) == saved {
                return Verdict::endless(tag, battles - saved_at, battles, max_battles);
            } else if battles > MOST_BATTLES {
                return Verdict::bare(tag, Ending::Unsettled);
            } else if battles == next_save {
                (saved, saved_at, next_save) = ((claimer, payer, seat), battles, 2 * battles);
            }
        }
    }
}

/// Plays a battle that empties a pile, card by card. `piles` has the leader's first. Returns the index
/// of the first pile to be emptied, and the number of cards laid until then.
fn first_to_empty(mut piles: [MaskPile; 2], answer: bool) -> (usize, u64) {
    let (mut turn, mut owed, mut cards) = (0, 0, 0);
    loop {
        let pile = &mut piles[turn];
        let marked = pile.marks & 1;
        let penalty = marked * (pile.penalties & 15);
        *pile = MaskPile { marks: pile.marks >> 1, penalties: pile.penalties >> (4 * marked) };
        cards += 1;
        if pile.marks <= 1 {
            return (turn, cards);
        } else if owed == 0 || (answer && penalty > 0) {
            (turn, owed) = (1 - turn, penalty);
        } else {
            owed -= 1;
        }
    }
}
