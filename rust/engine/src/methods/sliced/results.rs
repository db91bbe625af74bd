//! Reading the results of the games that stopped in a stage.

use bytemuck::{cast_slice, cast_slice_mut};

use super::layout::{COUNTER, Flags, Layout, Line, TAG};
use super::numbers::{Game, Numbers, WideNumbers, exceeds, subtract};
use super::rules::SlicedRules;
use crate::game::Unit;
use crate::methods::{Ending, Verdict};
use crate::rules::Deadlock;
use crate::simd::{Bits, OnBits};

/// The planes of an [`Ending`]'s number.
const ENDING: usize = 3;
/// The number for a game that has not stopped. To count those too is quicker than to pass them over.
const NO_ENDING: usize = (1 << ENDING) - 1;

pub enum Output<'a> {
    /// By tag.
    Verdicts(&'a mut [Verdict]),
    /// How many games came to each result, which [`of_bin`] reads. It spares them their tags.
    Bins(&'a mut Vec<u32>),
}

impl Output<'_> {
    /// Whether counters of this width can be put out.
    pub fn has_room(&self, width: usize) -> bool {
        matches!(self, Self::Verdicts(_)) || ENDING + width <= 16
    }
}

/// A bin's ending, and its cycle's length or the counter that the unit needs.
pub fn of_bin(bin: usize) -> Option<(Ending, u64)> {
    (bin & NO_ENDING != NO_ENDING).then(|| (Ending::numbered(bin), (bin >> ENDING) as u64))
}

/// Puts out the results of a stack, and returns how many of them are loops.
pub struct Collect<'a, 'b> {
    pub rules: &'a SlicedRules,
    pub layout: &'a Layout,
    pub stack: &'a mut [Line],
    pub saved: Option<&'a [Line]>,
    pub width: usize,
    pub output: &'a mut Output<'b>,
}

impl OnBits for Collect<'_, '_> {
    type Output = usize;

    #[inline(always)]
    fn run<W: Bits>(self) -> usize {
        let Self { rules, layout, stack, saved, width, output } = self;
        let (planes, none, max): (&mut [W], _, _) =
            (cast_slice_mut(stack), W::all(false), rules.max_battles);
        let mut flags = Flags::read(planes);
        let counter = |number: usize| {
            layout.counters + number * COUNTER..layout.counters + number * COUNTER + width
        };
        let is_late = exceeds(&planes[counter(0)], max);

        let (mut endless, mut unsettled, mut unfinished) = (none, flags.unsettled, is_late);
        let mut lapse = [none; COUNTER];
        if let Some(saved) = saved {
            let (before, lapse) = (&cast_slice(saved)[counter(0)], &mut lapse[..width]);
            lapse.copy_from_slice(&planes[counter(0)]);
            subtract(lapse, before);
            let is_long = exceeds(lapse, max);
            // A loop that is seen in a dispute shows in the position after it. If that is beyond the
            // limit, the first repeat may have come on either side.
            endless = flags.looped & !exceeds(&planes[counter(0)], max.saturating_sub(1));
            unsettled = unsettled | flags.looped & !(endless | is_long);
            // The queue repeats at most a deck's worth of battles after the piles first do. So if it was
            // saved that long after the limit, and has stayed away as long again, they had not.
            flags.stop(flags.going & is_long & exceeds(before, max + 2 * rules.pairs as u64));
            unfinished = unfinished | flags.looped;
            for (plane, &lapse) in planes[counter(0)].iter_mut().zip(&*lapse) {
                *plane = endless.select(lapse, *plane);
            }
        } else if rules.is_random {
            flags.stop(flags.going & is_late);
        }
        if rules.deadlock == Deadlock::Split {
            unsettled = unsettled | flags.nobody_holds;
        }
        flags.write(planes);
        if !flags.stopped.any() {
            return 0;
        }

        let draws = flags.nobody_holds & W::all(rules.deadlock == Deadlock::Draw)
            | flags.in_dispute & W::all(rules.short_draws);
        let mut key = [none; 16];
        key[0] = flags.second_holds ^ W::all(rules.sheds);
        for (games, ending) in [
            (draws, Ending::Draw),
            (unfinished, Ending::Unfinished),
            (endless, Ending::Endless),
            (unsettled, Ending::Unsettled),
        ] {
            for (bit, plane) in key[..ENDING].iter_mut().enumerate() {
                *plane =
                    if ending as usize >> bit & 1 == 1 { *plane | games } else { *plane & !games };
            }
        }

        match output {
            Output::Bins(bins) => {
                let lengths = counter(
                    [Unit::Battles, Unit::Disputes, Unit::Cards]
                        .iter()
                        .position(|&unit| unit == layout.unit)
                        .unwrap_or(0),
                );
                for ((key, &length), &battles) in
                    key[ENDING..].iter_mut().zip(&planes[lengths]).zip(&planes[counter(0)])
                {
                    *key = endless.select(battles, length);
                }
                bins.resize(bins.len().max(1 << (ENDING + width)), 0);
                for plane in &mut key[..ENDING] {
                    *plane = *plane | !flags.stopped;
                }
                let bins = bins.as_mut_slice();
                for &key in Numbers::of(&key).in_any_order() {
                    bins[usize::from(key)] += 1;
                }
            }
            Output::Verdicts(verdicts) => {
                let (endings, tags) =
                    (Numbers::of(&key), Numbers::of(&planes[layout.tags..][..TAG]));
                let battles = WideNumbers::of(&planes[counter(0)]);
                let others = match layout.kept {
                    1 => None,
                    _ => Some([
                        WideNumbers::of(&planes[counter(1)]),
                        WideNumbers::of(&planes[counter(2)]),
                    ]),
                };
                Game::each(
                    flags.stopped,
                    #[inline(always)]
                    |game| {
                        let (tag, ending) =
                            (tags.get(game).into(), Ending::numbered(endings.get(game).into()));
                        let (disputes, cards) = match &others {
                            Some([disputes, steps]) => {
                                (disputes.get(game), rules.cards_played(steps.get(game)))
                            }
                            None => (0, 0),
                        };
                        verdicts[tag] =
                            Verdict::new(tag, ending, battles.get(game), disputes, cards);
                    },
                );
            }
        }
        endless.words().iter().map(|word| word.count_ones() as usize).sum()
    }
}
