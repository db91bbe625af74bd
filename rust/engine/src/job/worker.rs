//! The way from a block of deals, through a method, to a sink.

use crate::cards::{Card, Code, Extremes};
use crate::deals::{Batch, Deals, Split};
use crate::error::{Error, Result};
use crate::game::{Counters, Deal, Engine, Fate};
use crate::methods::{Choice, Ending, Leaves, Tuned, Verdict};
use crate::setup::Setup;
use crate::sink::{Played, Sink};
use crate::stop::StopCheck;

/// One thread's method, with the general engine behind it.
pub struct Worker<'a> {
    setup: &'a Setup,
    tuned: Option<Box<dyn Tuned>>,
    verdicts: Vec<Verdict>,
    general: General<'a>,
}

struct General<'a> {
    engine: Engine<'a>,
    extremes: Extremes,
    codes: Vec<Code>,
    cards: Vec<Card>,
}

impl<'a> Worker<'a> {
    pub fn new(setup: &'a Setup, choice: Choice) -> Result<Self> {
        let general = General {
            engine: Engine::new(&setup.rules, setup.max_battles)?,
            extremes: setup.ranks.extremes(),
            codes: Vec::new(),
            cards: Vec::new(),
        };
        let tuned = choice.build(setup);
        Ok(Self { setup, tuned, verdicts: Vec::new(), general })
    }

    pub fn play(
        &mut self,
        deals: Deals,
        splits: &[Split],
        sink: &mut dyn Sink,
        stop: &mut StopCheck,
    ) -> Result<()> {
        let Self { setup, tuned, verdicts, general } = self;
        let mut batches = splits.iter().map(|&split| Batch { setup, deals, split });
        let Some(tuned) = tuned else {
            return batches.try_for_each(|batch| {
                (0..deals.count()).try_for_each(|tag| general.play(&batch, tag, sink, stop))
            });
        };
        tuned.load(deals);
        for batch in batches {
            verdicts.clear();
            tuned.play(&batch, verdicts, stop)?;
            let needs_state = sink.needs_state();
            if needs_state || Verdict::any_unsettled(verdicts) {
                let is_replayed = |verdict: &mut Verdict| match verdict.ending() {
                    Ending::Endless | Ending::Unfinished => needs_state,
                    ending => ending == Ending::Unsettled,
                };
                for verdict in verdicts.extract_if(.., is_replayed) {
                    general.play(&batch, verdict.tag(), sink, stop)?;
                }
            }
            sink.verdicts(&batch, verdicts);
        }
        Ok(())
    }

    /// Counts leaves of the comparison tree.
    pub fn leaves(
        &mut self,
        leaves: &Leaves,
        sink: &mut dyn Sink,
        stop: &mut StopCheck,
    ) -> Result<()> {
        let Leaves { ending, battles, groups, root, .. } = *leaves;
        let Some(counts) = sink.as_counts() else {
            return Err(Error::Invalid("the comparison tree gives only counts".into()));
        };
        if ending == Ending::Unsettled {
            let codes = leaves.example().members(self.setup.sizes[0]);
            return codes.iter().try_for_each(|codes| {
                let deals = Deals::Rows { codes, width: codes.len(), seeds: &[] };
                self.play(deals, &[Split::whole(groups)], sink, stop)
            });
        }
        let counters = Counters { battles, cards_played: 2 * battles, ..Counters::default() };
        let length =
            if ending == Ending::Endless { battles } else { self.setup.unit.of(&counters) };
        let split = Split { weight: root.split.weight * groups, ..root.split };
        counts.add(ending, length, split, || (leaves.example().codes, None));
        Ok(())
    }
}

impl General<'_> {
    fn play(
        &mut self,
        batch: &Batch,
        tag: usize,
        sink: &mut dyn Sink,
        stop: &mut StopCheck,
    ) -> Result<()> {
        let setup = batch.setup;
        batch.codes(tag, &mut self.codes);
        self.cards.clear();
        self.cards.extend(self.codes.iter().map(|&code| setup.ranks.card(code)));
        let seed = batch.seed(tag).unwrap_or(0);
        let deal = Deal { cards: &self.cards, sizes: &setup.sizes, extremes: self.extremes, seed };
        stop.spend(self.cards.len())?;
        let fate = self.engine.settle(deal, stop)?;

        // A group's members share their positions only from the battle after their last trick. Until
        // then one may repeat sooner than another, which matters if `max_battles` falls in between.
        let tricks = batch.tricks().count() as u64;
        let holds_for_all = match fate {
            _ if tricks == 0 => true,
            Fate::Ended(..) => true,
            Fate::Endless { repeated_by, .. } => repeated_by + tricks < setup.max_battles,
            Fate::Unfinished => false,
        };
        if holds_for_all {
            return sink.game(batch, tag, Played { deal, fate, engine: &mut self.engine }, stop);
        }
        for codes in batch.group(tag).members(setup.sizes[0]) {
            let deals = Deals::Rows { codes: &codes, width: codes.len(), seeds: &[] };
            self.play(&Batch { setup, deals, split: Split::whole(1) }, 0, sink, stop)?;
        }
        Ok(())
    }
}
