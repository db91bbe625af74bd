//! The random pickup. A coin for each battle is a plane, and the tables with one dispute are
//! shuffled in all games at once.

use bytemuck::cast_slice_mut;

use super::rules::MOST_CARDS;
use super::table::{Layer, Queue, flip, swap_pairs};
use crate::chance::{Coins, Stream};
use crate::methods::sliced::layout::{Layout, TAG};
use crate::methods::sliced::numbers::{Game, Numbers, WideNumbers, transpose};
use crate::methods::sliced::shuffle::shuffle;
use crate::simd::Bits;

pub struct Chance<'a, W> {
    /// The games' seeds, by tag.
    seeds: &'a [u64],
    /// `None` unless the pickup is random.
    drawn: Option<Box<Drawn<W>>>,
    streams: Vec<(usize, Stream)>,
}

struct Drawn<W> {
    tags: Numbers<W>,
    /// The coins of each game's next battles, and how many of those are not yet spent.
    coins: [W; 64],
    left: usize,
}

impl<'a, W: Bits> Chance<'a, W> {
    /// The steps that one refill lasts.
    pub const STEPS: usize = 16;

    #[inline(always)]
    pub fn new(seeds: &'a [u64]) -> Self {
        Self { seeds, drawn: None, streams: Vec::new() }
    }

    #[inline(always)]
    pub fn refill(&mut self, layout: &Layout, planes: &[W], width: usize, going: W) {
        let tags = Numbers::of(&planes[layout.tags..][..TAG]);
        let battles = WideNumbers::of(&planes[layout.counters..][..width]);
        let mut coins = [W::all(false); 64];
        Game::each(
            going,
            #[inline(always)]
            |game| {
                let (own, battle) = (Coins::new(self.seed(tags.get(game))), battles.get(game));
                let words =
                    u128::from(own.word(battle / 64 + 1)) << 64 | u128::from(own.word(battle / 64));
                cast_slice_mut(&mut coins)[game.bit * W::WORDS + game.word] =
                    (words >> (battle % 64)) as u64;
            },
        );
        transpose(&mut coins);
        self.drawn = Some(Box::new(Drawn { tags, coins, left: 2 * Self::STEPS }));
    }

    #[inline(always)]
    fn seed(&self, tag: u16) -> u64 {
        self.seeds.get(usize::from(tag)).copied().unwrap_or(0)
    }

    /// The next coin, or the one after it where this step has `decided` a battle already.
    #[inline(always)]
    pub fn coin(&self, decided: W) -> W {
        match &self.drawn {
            Some(drawn) => decided.select(drawn.coins[1], drawn.coins[0]),
            None => W::all(false),
        }
    }

    /// Drops a coin for each of the masks.
    #[inline(always)]
    pub fn spend(&mut self, one: W, other: W) {
        let Some(Drawn { coins, left, .. }) = self.drawn.as_deref_mut() else { return };
        *left -= 2;
        for at in 0..(*left).min(62) {
            coins[at] =
                (one | other).select((one & other).select(coins[at + 2], coins[at + 1]), coins[at]);
        }
    }

    /// Shuffles each disputed table that a step decides. `battles` are those before the step, and
    /// `usual` is the layers of a table with one dispute.
    #[inline(always)]
    pub fn shuffle_tables<const B: usize>(
        &mut self,
        queue: &mut Queue<W, B>,
        usual: usize,
        layers: &[Layer<W>; 2],
        going: W,
        battles: &[W],
    ) {
        let Some(drawn) = &self.drawn else { return };
        let [first, second] = layers;
        let by_first = first.decides & queue.has_table::<0>(1, first.decides) & going;
        let by_second = second.decides & queue.has_table::<1>(1, first.decides) & going;
        let (taker, count) =
            (by_first.select(first.second_takes, second.second_takes), queue.pairs.len());
        let battles = WideNumbers::of(battles);
        let is_larger = by_first.select(
            queue.has_table::<0>(usual, first.decides),
            queue.has_table::<1>(usual, first.decides),
        );
        let together = (by_first | by_second) & !is_larger & W::all(usual < count);
        if together.any() {
            let mut streams = std::mem::take(&mut self.streams);
            streams.clear();
            Game::each(
                together,
                #[inline(always)]
                |game| {
                    let stream = Stream::pickup(self.seed(drawn.tags.get(game)), battles.get(game));
                    streams.push((game.bit * W::WORDS + game.word, stream));
                },
            );
            // A table that the first layer decided ends a pair sooner.
            let (pairs, is_early) = (&mut queue.pairs[count - 1 - usual..], together & by_first);
            for at in (0..usual).rev() {
                swap_pairs(is_early, &mut pairs[at..]);
            }
            for pair in &mut pairs[1..] {
                flip(taker, pair);
            }
            shuffle(pairs[1..].as_flattened_mut(), &mut streams, together);
            for pair in &mut pairs[1..] {
                flip(taker, pair);
            }
            for at in 0..usual {
                swap_pairs(is_early, &mut pairs[at..]);
            }
            self.streams = streams;
        }
        Game::each(
            (by_first | by_second) & !together,
            #[inline(always)]
            |game| {
                let earlier =
                    queue.open[2..].iter().rev().take_while(|open| game.is_in(*open)).count();
                let end = count - usize::from(game.is_in(&by_first));
                let cards = queue.pairs[count - 2 - earlier..end].as_flattened_mut();
                // Seat 1 plays each pair from its second card.
                let turn = usize::from(game.is_in(&taker));
                let mut stream = Stream::pickup(self.seed(drawn.tags.get(game)), battles.get(game));
                let (mut table, size) = ([0u8; MOST_CARDS], cards.len());
                for (place, card) in cards.iter().enumerate() {
                    table[(place ^ turn) % MOST_CARDS] = game.read(card) as u8;
                }
                stream.shuffle(&mut table[..size]);
                for (place, card) in cards.iter_mut().enumerate() {
                    let code = u64::from(table[(place ^ turn) % MOST_CARDS]);
                    for (bit, plane) in card.iter_mut().enumerate() {
                        let word = &mut plane.words_mut()[game.word % W::WORDS];
                        *word = *word & !(1 << game.bit) | (code >> bit & 1) << game.bit;
                    }
                }
            },
        );
    }
}
