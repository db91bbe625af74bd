//! How much a pile looks like one from the middle of a real game.
//!
//! A position turns up in play in proportion to the number of games that lead into it. So a
//! position that looks usual has a large tree behind it, and the backward search keeps the
//! positions that look most usual. The model is a Markov chain along the pile, fitted to a fixed
//! set of shuffled games.
//!
//! At a width of 256, on 36 cards, this choice lengthened a game by 46 battles on average, and an
//! arbitrary one by 12. Also thinning out positions with the same bottom cards added nothing.

use crate::cards::{Card, into_piles};
use crate::chance::Stream;
use crate::game::State;
use crate::hunt::reverse::position::{MAX_CARDS, Pile};
use crate::setup::Setup;

/// The cards in a row that the model sees. It sees only each card's band, one of four.
const WINDOW: usize = 6;
const WINDOWS: usize = 1 << (2 * WINDOW);
/// The battles to learn from, for each card of the deck.
const BATTLES_PER_CARD: usize = 4096;

/// Each table holds logarithms of likelihood, and has a half for even heights and one for odd.
#[derive(Clone, Debug)]
pub struct PileModel {
    bands: [u8; MAX_CARDS],
    /// The likelihood of a card, given the card below it.
    pairs: Vec<i16>,
    /// What the bands of the cards further down add to the likelihood in `pairs`.
    windows: Vec<i16>,
}

impl PileModel {
    pub fn learn(setup: &Setup, deck: &[Card]) -> Self {
        let ranks = setup.ranks.count();
        let bands = std::array::from_fn(|code| ((4 * code + 2) / ranks).min(3) as u8);
        let mut model = Self { bands, pairs: Vec::new(), windows: Vec::new() };
        let (mut pairs, mut windows) = (vec![0; 2 * MAX_CARDS * MAX_CARDS], vec![0; 2 * WINDOWS]);
        let (mut state, mut stream, mut deck) =
            (State::default(), Stream::dealing(0), deck.to_vec());
        let (cards, mut due) = (deck.len() as u64, 0);
        state.over = true;
        for _ in 0..BATTLES_PER_CARD * deck.len() {
            if state.over || state.counters.battles > 16 * cards {
                stream.shuffle(&mut deck);
                state.deal(into_piles(&deck, &setup.sizes), setup.ranks.extremes(), 0);
                due = 2 * cards;
            }
            if state.counters.cards_played >= due {
                due += cards;
                for player in &state.players {
                    let codes = player.pile.iter().rev().flat_map(|&card| setup.ranks.code(card));
                    model.walk(codes.map(|code| code as u8), |pair, window| {
                        pairs[pair] += 1;
                        window.into_iter().for_each(|window| windows[window] += 1);
                    });
                }
            }
            state.battle(&setup.rules);
        }

        model.pairs = Vec::from_iter(pairs.chunks(MAX_CARDS).flat_map(|row: &[u64]| {
            let total = row.iter().sum::<u64>() + ranks as u64;
            row.iter().map(move |&count| log((count + 1) * ranks as u64) - log(total))
        }));
        // A window's last two bands, which the pairs have already counted, are its low four bits.
        let short = |window: usize| window / WINDOWS * 16 + window % 16;
        let mut shorts = [1; 32];
        windows.iter().enumerate().for_each(|(window, count)| shorts[short(window)] += count);
        let of_four = |counts: &[u64], at: usize| counts[at & !3..][..4].iter().sum::<u64>();
        model.windows = Vec::from_iter((0..windows.len()).map(|window| {
            let (part, whole) = (shorts[short(window)], of_four(&shorts, short(window)));
            // Eight imagined cards, spread as the pairs would have them, steady a rare window.
            log(windows[window] * whole + 8 * part) - log((of_four(&windows, window) + 8) * part)
        }));
        model
    }

    #[inline]
    pub fn of(&self, pile: &Pile) -> i32 {
        let mut sum = 0;
        self.walk((0..pile.len()).map(|height| pile.at(height)), |pair, window| {
            sum += i32::from(self.pairs[pair]) + window.map_or(0, |at| self.windows[at].into());
        });
        sum
    }

    /// Gives each card's places in the tables, from the second card from the bottom.
    #[inline]
    fn walk(&self, codes: impl Iterator<Item = u8>, mut visit: impl FnMut(usize, Option<usize>)) {
        let (mut below, mut window) = (0, 0);
        for (height, code) in codes.enumerate() {
            let code = usize::from(code) % MAX_CARDS;
            window = (window << 2 | usize::from(self.bands[code])) % WINDOWS;
            if height > 0 {
                let pair = (height % 2 * MAX_CARDS + below) * MAX_CARDS + code;
                visit(pair, (height + 1 >= WINDOW).then_some(height % 2 * WINDOWS + window));
            }
            below = code;
        }
    }
}

/// About 64 times the binary logarithm. Floats are avoided, since other CPUs may round them
/// differently.
fn log(number: u64) -> i16 {
    let whole = number.ilog2();
    (64 * whole + (number << (63 - whole) >> 57) as u32 - 64) as i16
}
