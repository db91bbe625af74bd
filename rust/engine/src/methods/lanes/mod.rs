//! Small decks: a game in each lane of a vector.
//!
//! A pile is a word, or two for the widest decks, with its top card lowest. In a step both seats lay one
//! card, in disputes too, and each pile takes the table or nothing, so a step has no branch. A batch is
//! played in *runs* of a few steps. After each, the games that stopped become verdicts and the others
//! are packed together. Only the later runs compare with a saved position, which finds the cycles.

mod cycle_window;
mod rules;
mod run;
mod score;
mod step;
mod table;

use rules::{ANY, HIGH_FIRST, LAYERS, LAYERS_REVERSED, LaneRules, PAIRS, Style};
use run::{COLUMN, Column, FillQueue, FirstPass, Passed, Queue, Run};

use super::{Plan, Tuned, Verdict};
use crate::deals::{Batch, Deals, Packing, Tricks};
use crate::error::Result;
use crate::setup::Setup;
use crate::simd::Kernel;
use crate::simd::Lanes;
use crate::stop::StopCheck;
use cycle_window::{CycleWindow, MAX_STEPS};
use score::Score;

/// Packing costs more than a step, and a game that stops wastes the rest of its run. Shortest runs of 4
/// to 12 steps are within a few percent of each other.
const SHORTEST_RUN: usize = 6;
const LONGEST_RUN: usize = 32;

pub(super) fn plan(kernel: Kernel, setup: &Setup) -> Option<Plan<'_>> {
    let lanes = Lanes::on(kernel)?;
    let two_seats = setup.two_seats.filter(|two_seats| !two_seats.has_chance())?;
    let packing = Packing::fitting(setup.dealt(), setup.ranks.count())?;
    let (rules, style) = LaneRules::new(setup, two_seats, packing)?;
    let sizes = [setup.sizes[0], setup.sizes[1]];
    let new = match (packing.planes, style) {
        (1, PAIRS) => LaneMethod::<1, PAIRS>::boxed,
        (1, LAYERS) => LaneMethod::<1, LAYERS>::boxed,
        (1, LAYERS_REVERSED) => LaneMethod::<1, LAYERS_REVERSED>::boxed,
        (1, HIGH_FIRST) => LaneMethod::<1, HIGH_FIRST>::boxed,
        (1, _) => LaneMethod::<1, ANY>::boxed,
        (_, PAIRS) => LaneMethod::<2, PAIRS>::boxed,
        (_, LAYERS) => LaneMethod::<2, LAYERS>::boxed,
        (_, LAYERS_REVERSED) => LaneMethod::<2, LAYERS_REVERSED>::boxed,
        (_, HIGH_FIRST) => LaneMethod::<2, HIGH_FIRST>::boxed,
        (_, _) => LaneMethod::<2, ANY>::boxed,
    };
    Some(Box::new(move || new(lanes, rules, packing, sizes)))
}

struct LaneMethod<const PLANES: usize, const STYLE: Style> {
    lanes: Lanes,
    rules: LaneRules<u64>,
    packing: Packing,
    sizes: [usize; 2],
    passed: Box<Passed<PLANES>>,
    queue: Box<Queue>,
    cycle_window: CycleWindow,
}

impl<const PLANES: usize, const STYLE: Style> LaneMethod<PLANES, STYLE> {
    fn boxed(
        lanes: Lanes,
        rules: LaneRules<u64>,
        packing: Packing,
        sizes: [usize; 2],
    ) -> Box<dyn Tuned> {
        let empty = Column([0; COLUMN]);
        let passed = Box::new(Passed { rows: [empty; PLANES], tricks: [[empty; PLANES]; 2] });
        let queue = Box::new(Queue { words: [empty; _], verdicts: empty });
        let cycle_window = CycleWindow::FIRST;
        Box::new(Self { lanes, rules, packing, sizes, passed, queue, cycle_window })
    }
}

impl<const PLANES: usize, const STYLE: Style> Tuned for LaneMethod<PLANES, STYLE> {
    fn load(&mut self, deals: Deals) {
        let count = deals.count();
        match deals {
            Deals::Rows { codes, width, .. } => {
                for (tag, row) in codes.chunks_exact(width).enumerate() {
                    let words = self.packing.pack(&row[..self.sizes[0] + self.sizes[1]]);
                    self.passed
                        .rows
                        .iter_mut()
                        .zip(words)
                        .for_each(|(rows, word)| rows.0[tag] = word);
                }
            }
            Deals::Shuffles { .. } => unreachable!("only the bit-sliced method is given them"),
            Deals::Passes { planes, tricks, .. } => {
                for (rows, plane) in self.passed.rows.iter_mut().zip(planes) {
                    rows.0[..count].copy_from_slice(plane);
                }
                let Self { rules, sizes, passed, .. } = self;
                self.lanes.run(FirstPass::<PLANES, STYLE> {
                    rules,
                    first_pile: sizes[0],
                    tricks,
                    passed,
                    count,
                });
            }
        }
    }

    fn play(
        &mut self,
        batch: &Batch,
        verdicts: &mut [Verdict],
        stop: &mut StopCheck,
    ) -> Result<()> {
        let Self { lanes, rules, passed, queue, cycle_window, .. } = self;
        let (tricks, count): (Tricks, _) = (batch.tricks(), batch.deals.count());
        let (layers, taken) = (tricks.layers(), tricks.start(batch.split.taken));
        let (unplayed, won) =
            (self.sizes.map(|size| size - layers), [2 * taken, 2 * (layers - taken)]);
        let disputes = (layers - tricks.count()) as u64 / (rules.face_down + 1);
        let score = Score::counted(tricks.count() as u64, disputes, 2 * layers as u64);
        let starts = [layers, self.sizes[0] + layers];
        lanes.run(FillQueue::<PLANES, STYLE> {
            rules,
            passed,
            starts,
            unplayed,
            won,
            score,
            queue,
            count,
        });

        // A single lane leaves its run as soon as its game stops, so long runs waste nothing.
        let shortest_run = if lanes.is_single() { LONGEST_RUN } else { SHORTEST_RUN };
        // No game stops before its shorter pile has been played.
        let shorter = (unplayed[0] + won[0]).min(unplayed[1] + won[1]);
        let mut steps = if shorter == 0 { 0 } else { (shorter + 2).max(shortest_run) };
        let (mut going, mut played, mut has_saved) = (count, 0, false);
        while going > 0 && played < MAX_STEPS {
            let (stopped, window) = (count - going, cycle_window.window as u64);
            stop.spend(going * steps / 8)?;
            let seeks_cycles = has_saved || played >= cycle_window.before_saving();
            let run = Run::<PLANES, STYLE> {
                rules,
                queue,
                going,
                stopped,
                steps,
                seeks_cycles,
                has_saved,
                window,
            };
            (going, has_saved) = (lanes.run(run), seeks_cycles);
            played += steps;
            steps = (played / 3).clamp(shortest_run, LONGEST_RUN) & !1;
        }
        for verdict in queue.verdicts.0[..count - going].iter().map(|&word| Score(word).verdict()) {
            verdicts[verdict.tag()] = verdict;
        }
        cycle_window.learn(verdicts);
        Ok(())
    }
}
