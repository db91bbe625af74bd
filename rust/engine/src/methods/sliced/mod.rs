//! The bit-sliced method: a game in each *bit* of a vector.
//!
//! A *plane* is a vector that holds the same bit of the state of many games, so a [`step`] needs only
//! AND, OR and XOR. A *stack* is all the planes of those games, as [`layout`] lists them.
//!
//! A batch is played in *stages*. In each, every stack plays the same number of steps, the games that
//! stopped give their [`results`], and the others are [`pack`]ed into fewer stacks. A stage ends when the
//! stopped games have wasted about as much time as packing takes.

mod banked;
mod chance;
mod deal;
mod layout;
mod numbers;
mod pack;
mod results;
mod rules;
mod shuffle;
mod step;
mod table;

use self::deal::{Load, Share};
use self::layout::{Layout, Stacks};
use self::pack::{Fill, Pack};
use self::results::{Collect, Output};
use self::rules::SlicedRules;
use self::step::{Play, Start};
use super::{Ending, Histogram, Plan, Tuned, Verdict};
use crate::deals::{Batch, Deals};
use crate::error::Result;
use crate::game::Unit;
use crate::setup::Setup;
use crate::simd::{Kernel, Slices};
use crate::stop::StopCheck;

/// About how many steps take as long as ending a stage does.
const PACKING_COST: usize = 8;
/// A game's tag has 16 bits.
const MOST_GAMES: usize = 1 << 16;
/// A game that is still going after so many steps is left to the general engine.
const MOST_STEPS: usize = 1 << 28;
/// The most steps between two looks at the caller's [`StopCheck`].
const BURST: usize = 1024;

pub(super) fn plan(kernel: Kernel, setup: &Setup) -> Option<Plan<'_>> {
    plan_on(Slices::on(kernel)?, setup)
}

fn plan_on(kernel: Slices, setup: &Setup) -> Option<Plan<'_>> {
    let rules = SlicedRules::of(setup)?;
    Some(Box::new(move || {
        let layout = Layout::new(&rules, kernel.words(), setup.unit);
        let stacks = || Stacks::new(&layout);
        let (passed, pool, survivors, saved) = (stacks(), stacks(), stacks(), stacks());
        Box::new(Sliced {
            kernel,
            rules,
            layout,
            passed,
            pool,
            survivors,
            saved,
            first_pass: 0,
            loops_are_common: false,
            bins: Vec::new(),
        })
    }))
}

struct Sliced {
    kernel: Slices,
    rules: SlicedRules,
    layout: Layout,
    /// A merged block after its first pass, and the steps that the pass took.
    passed: Stacks,
    first_pass: usize,
    /// The games of this stage, and of the next.
    pool: Stacks,
    survivors: Stacks,
    /// One stack as it stood when the stage began, to which a loop comes back.
    saved: Stacks,
    /// If they were in the last batch, loops are looked for sooner. That changes no result.
    loops_are_common: bool,
    bins: Vec<u32>,
}

/// What all the stacks of a stage share.
#[derive(Clone, Copy)]
struct Stage<'a> {
    /// The steps before it.
    played: usize,
    /// Its own steps, once its first stack has found how many pay.
    steps: Option<usize>,
    seeks_loops: bool,
    seeds: &'a [u64],
}

impl Tuned for Sliced {
    fn block(&self) -> usize {
        MOST_GAMES
    }

    fn load(&mut self, deals: Deals) {
        let Deals::Passes { tricks, .. } = deals else { return };
        let Self { kernel, rules, layout, passed, .. } = self;
        self.first_pass = (tricks.layers() + 1 - usize::from(rules.is_odd)) / 2;
        for (index, first) in (0..deals.count()).step_by(layout.games).enumerate() {
            let stack = passed.get(index);
            kernel.run(Load { rules, layout, deals, first, stack });
            let (steps, width) = (self.first_pass, Layout::width_after(self.first_pass));
            let start = Start::Deal;
            step::play(
                *kernel,
                Play { rules, layout, stack, saved: None, seeds: &[], start, steps, width },
            );
        }
    }

    fn play(
        &mut self,
        batch: &Batch,
        verdicts: &mut [Verdict],
        stop: &mut StopCheck,
    ) -> Result<()> {
        self.play_out(batch, &mut Output::Verdicts(verdicts), stop)?;
        Ok(())
    }

    fn count(
        &mut self,
        batch: &Batch,
        histogram: &mut Histogram,
        stop: &mut StopCheck,
    ) -> Result<bool> {
        let mut bins = std::mem::take(&mut self.bins);
        let is_whole = self.play_out(batch, &mut Output::Bins(&mut bins), stop)?;
        for (bin, games) in bins.drain(..).enumerate().filter(|&(_, games)| games > 0) {
            let Some((ending, counted)) = results::of_bin(bin) else { continue };
            let length = match (ending, self.layout.unit) {
                (Ending::Endless, _) | (_, Unit::Battles | Unit::Disputes) => counted,
                (_, Unit::Cards) => self.rules.cards_played(counted),
            };
            histogram.push((ending, length, games));
        }
        self.bins = bins;
        Ok(is_whole)
    }
}

impl Sliced {
    /// Returns whether every game was put out.
    fn play_out(
        &mut self,
        batch: &Batch,
        output: &mut Output,
        stop: &mut StopCheck,
    ) -> Result<bool> {
        let (played, seeds) = match batch.deals {
            Deals::Rows { seeds, .. } | Deals::Shuffles { seeds, .. } => (0, seeds),
            Deals::Passes { .. } => (self.first_pass, &[][..]),
        };
        let steps = self.rules.is_banked.then_some(self.rules.pairs / 2);
        let mut stage = Stage { played, steps, seeks_loops: false, seeds };
        let (mut stacks, mut loops) = (batch.deals.count().div_ceil(self.layout.games), 0);
        let mut is_first = true;
        while stacks > 0 {
            let widest = Layout::width_after(stage.played + self.most_steps(&stage));
            if stage.played > MOST_STEPS || !output.has_room(widest) {
                return Ok(false);
            }
            let mut fill = Fill::default();
            for index in 0..stacks {
                // A fresh stack is made just before it is played, while it is in the cache.
                let (at, start) = match is_first {
                    true => (0, self.deal(batch, index)),
                    false => (index, Start::Counters(Layout::width_after(stage.played))),
                };
                let width = self.play_stack(at, start, &mut stage, stop)?;
                let Self { kernel, rules, layout, pool, survivors, saved, .. } = self;
                let (stack, saved) = (pool.get(at), stage.seeks_loops.then(|| &*saved.get(0)));
                loops += kernel.run(Collect { rules, layout, stack, saved, width, output });
                let has_tags = matches!(output, Output::Verdicts(_)) || rules.is_random;
                kernel.run(Pack {
                    layout,
                    stack,
                    width,
                    has_tags,
                    into: survivors,
                    fill: &mut fill,
                });
            }
            stacks = fill.stacks();
            std::mem::swap(&mut self.pool, &mut self.survivors);
            stage.played += stage.steps.take().unwrap_or(0);
            let is_late = stage.played >= 4 * self.rules.pairs;
            stage.seeks_loops = !self.rules.is_random && (is_late || self.loops_are_common);
            is_first = false;
        }
        self.loops_are_common = 32 * loops > batch.deals.count();
        Ok(true)
    }

    /// Makes the first stack of the pool from some of a batch's deals.
    fn deal(&mut self, batch: &Batch, index: usize) -> Start {
        let Self { kernel, rules, layout, passed, pool, first_pass, .. } = self;
        let stack = pool.get(0);
        let Deals::Passes { tricks, .. } = batch.deals else {
            kernel.run(Load {
                rules,
                layout,
                deals: batch.deals,
                first: index * layout.games,
                stack,
            });
            return Start::Deal;
        };
        // The pairs of the first pass end the queue.
        let first = rules.pairs - rules.cards_played(*first_pass as u64) as usize / 2;
        let pairs = first + tricks.start(batch.split.taken)..first + tricks.layers();
        let width = Layout::width_after(*first_pass);
        kernel.run(Share { rules, layout, passed: passed.get(index), pairs, width, stack });
        Start::Counters(width)
    }

    /// Stages grow, so that a loop of any length fits into one at last.
    fn most_steps(&self, stage: &Stage) -> usize {
        stage.played.max(4 * self.rules.pairs)
    }

    /// Plays a stack through a stage, and returns the width that its counters need.
    fn play_stack(
        &mut self,
        at: usize,
        mut start: Start,
        stage: &mut Stage,
        stop: &mut StopCheck,
    ) -> Result<usize> {
        let most = stage.steps.unwrap_or(self.most_steps(stage));
        let Self { kernel, rules, layout, pool, saved, .. } = self;
        let (stack, saved) = (pool.get(at), saved.get(0));
        let width = Layout::width_after(stage.played + most);
        if stage.seeks_loops {
            layout.save(stack, saved, Layout::width_after(stage.played));
        }
        let saved = stage.seeks_loops.then_some(&*saved);
        let (mut played, mut wasted, at_first) = (0, 0, layout.going(stack));
        while played < most {
            let steps = if stage.steps.is_some() { BURST } else { (1 + played / 8).min(BURST) };
            let steps = steps.min(most - played);
            step::play(
                *kernel,
                Play { rules, layout, stack, saved, seeds: stage.seeds, start, steps, width },
            );
            stop.spend(steps * rules.pairs)?;
            (played, start) = (played + steps, Start::Running);
            if stage.steps.is_none() {
                let going = layout.going(stack);
                wasted += (at_first - going) * steps;
                if wasted >= PACKING_COST * at_first && 4 * played >= stage.played {
                    break;
                }
            }
        }
        if rules.is_banked {
            kernel.run(banked::Score { rules, layout, stack, width });
        }
        Ok(Layout::width_after(stage.played + *stage.steps.get_or_insert(played)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deals::Split;
    use crate::rules::{AnyRules, Pickup, Pickups, Rules};

    /// `tests/methods.rs` sets the portable vectors against the general engine.
    #[test]
    fn the_widest_vectors_give_what_the_narrowest_do() {
        let pickups = [Pickup::TakerFirst, Pickup::HighFirst, Pickup::Random];
        let counts = [1, 63, 64, 65, 511, 512, 513, 1023, 1025, 5000];
        for (trial, count) in (0..120).zip(counts.into_iter().cycle()) {
            let (cards, ranks) = (6 + 2 * (trial % 11), 2 + trial % 7);
            let deck: Vec<_> = (0..cards).map(|card| (card % ranks) as u16).collect();
            let pickup = Pickups::Same(pickups[trial % 3]);
            let rules = AnyRules::Battles(Rules { pickup, ..Rules::default() });
            let setup = Setup::new(rules, &deck, vec![cards / 2; 2], Unit::Cards, 500).unwrap();
            let seeds: Vec<_> = (0..count).collect();
            let deals = Deals::Shuffles { deck: &deck, seeds: &seeds };
            let batch = Batch { setup: &setup, deals, split: Split::whole(1) };
            let results = |kernel| {
                let unplayed = |tag| Verdict::bare(tag, Ending::Unsettled);
                let mut verdicts: Vec<_> = (0..seeds.len()).map(unplayed).collect();
                let mut sliced = plan_on(kernel, &setup).unwrap()();
                sliced.play(&batch, &mut verdicts, &mut StopCheck::new(&mut || false)).unwrap();
                // When a loop is seen depends on the stages, but when a game ends does not.
                verdicts.retain(|verdict| verdict.ending() as u8 <= Ending::Draw as u8);
                verdicts
            };
            assert_eq!(results(Slices::WIDEST_AS_ARRAYS), results(Slices::PORTABLE), "{setup:?}");
        }
    }
}
