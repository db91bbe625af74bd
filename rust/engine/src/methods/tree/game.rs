//! Playing unnamed cards as far as an order allows.

use super::history::{History, STRETCH, UPSET, Window};
use super::loops::{Known, Loops};
use super::order::Order;
use super::roots::Root;
use super::rules::TreeRules;
use crate::error::Result;
use crate::methods::verdict::Ending;
use crate::stop::StopCheck;

/// A result, with the battles of a game that ended or of a cycle.
pub type Leaf = (Ending, u64);

pub enum Stop {
    /// The order does not say which of these takes: seat 0's card, or seat 1's.
    Branch([usize; 2]),
    Leaf(Leaf),
}

pub struct UnnamedGame<'a> {
    rules: &'a TreeRules,
    history: History,
    /// For each card, those with which it upsets the ranks' order.
    upsets: [u32; 32],
    /// How many battles are merged.
    merged: usize,
    loops: Loops,
    /// The battles without a branch before a loop is first looked for.
    patience: usize,
    max_battles: usize,
    is_plain: bool,
}

impl<'a> UnnamedGame<'a> {
    pub fn new(rules: &'a TreeRules) -> Self {
        Self {
            rules,
            history: History::new(rules.cards),
            upsets: [0; _],
            merged: 0,
            loops: Loops::default(),
            // Most games of an odd deck are endless, and few of an even one.
            patience: if rules.cards % 2 == 1 { rules.cards + 7 } else { 3 * rules.cards },
            max_battles: usize::try_from(rules.max_battles).unwrap_or(usize::MAX),
            is_plain: rules.merges() && rules.follows_rank == [false; 2],
        }
    }

    /// Deals, and plays the merged battles. Returns their number.
    fn start<const N: usize>(&mut self, root: &Root, order: &Order<N>) -> usize {
        self.history.deal(self.rules.sizes);
        let cards = if self.is_plain { 0 } else { self.rules.cards };
        for (card, upsets) in self.upsets[..cards].iter_mut().enumerate() {
            *upsets = (0..self.rules.cards)
                .map(|other| u32::from(root.is_upset([card, other])) << other)
                .sum();
        }
        self.merged = self.stretch::<N, false>(0, order, root.battles);
        self.merged
    }

    /// Goes down `depth` branches from a root, at each of which the next bit of `way` is the taker.
    /// Returns the battles, the order, and the bits that are left if a leaf comes first.
    pub fn follow<const N: usize>(
        &mut self,
        root: &Root,
        mut way: u128,
        depth: u32,
        stop: &mut StopCheck,
    ) -> Result<(usize, Order<N>, u128)> {
        let mut order = Order::at(root, self.rules);
        let mut battles = self.start(root, &order);
        if root.is_halved {
            let [first, second] = self.history.tops(battles);
            order = order.with(first, second, root.unnamed);
        }
        for _ in 0..depth {
            let mut later = battles;
            let Stop::Branch(cards) = self.play(&mut later, &order, stop)? else { break };
            let taker = (way % 2) as usize;
            order = order.with(cards[taker], cards[1 - taker], root.unnamed);
            (battles, way) = (later, way / 2);
        }
        Ok((battles, order, way))
    }

    /// Plays on from the position after `battles`, to the next branch or leaf.
    #[inline(always)]
    pub fn play<const N: usize>(
        &mut self,
        battles: &mut usize,
        order: &Order<N>,
        stop: &mut StopCheck,
    ) -> Result<Stop> {
        let (max, began) = (self.max_battles, *battles);
        let mut look_at = began + self.patience;
        loop {
            let steps = max.min(look_at).saturating_sub(*battles).min(STRETCH);
            let end = *battles + steps;
            *battles = match self.is_plain {
                true => self.stretch::<N, true>(*battles, order, steps),
                false => self.stretch::<N, false>(*battles, order, steps),
            };
            let held = self.history.held(*battles);
            if held.wrapping_sub(1) >= self.rules.cards - 1 && *battles <= max {
                let winner = usize::from((held == 0) != self.rules.sheds);
                return Ok(Stop::Leaf((Ending::win(winner), *battles as u64)));
            } else if *battles < end {
                return Ok(Stop::Branch(self.history.tops(*battles)));
            } else if end >= max {
                return Ok(Stop::Leaf(self.at_limit()));
            }
            stop.spend(steps)?;
            if end < look_at {
                continue;
            }

            let unbranched = end - began;
            let known = Known {
                takes: &order.0,
                upsets: (self.rules.follows_rank != [false; 2]).then_some(&self.upsets),
            };
            match self.loops.proven(self.rules, &self.history, self.merged..end, unbranched, known)
            {
                Some(length) if length > max => return Ok(Stop::Leaf((Ending::Unfinished, 0))),
                // The first repeat comes no later than one turn from here.
                Some(length) if length <= max - end => {
                    return Ok(Stop::Leaf((Ending::Endless, length as u64)));
                }
                Some(_) => look_at = max,
                None => look_at += self.patience.max(unbranched / 3),
            }
        }
    }

    /// Plays up to `steps` battles, while both seats hold cards and the order decides. Returns the
    /// number of battles so far.
    ///
    /// Two other forms did not earn their place on Zen 5: a loop for each pickup gained nothing, and a
    /// whole pass at a time in AVX-512 about a tenth.
    #[inline(always)]
    fn stretch<const N: usize, const PLAIN: bool>(
        &mut self,
        from: usize,
        order: &Order<N>,
        steps: usize,
    ) -> usize {
        let Self { rules, history, upsets, .. } = self;
        let (cards, mut taker) = (rules.cards, if PLAIN { 0 } else { history.taker(from) });
        let mut held = history.held(from);
        let turns = [8 * u32::from(rules.swaps[0]), 8 * u32::from(rules.swaps[1])];
        let Window { lists: [first, second], marks } = history.window(from);
        let mut head = 0;
        let mut tops = [usize::from(first[0]), usize::from(second[0])];
        let steps = if held.wrapping_sub(1) < cards - 1 { steps.min(STRETCH) } else { 0 };
        while head < steps {
            let [a, b] = tops;
            let takes = order.takes(a, b);
            if takes | order.takes(b, a) == 0 {
                break;
            }
            let (mut turns, mut mark) = (turns, 0);
            if !PLAIN {
                let is_upset = upsets[a % 32] >> b & 1 == 1 && rules.follows_rank != [false; 2];
                let second_leads = rules.leader(from + head, taker) == 1;
                for (seat, turn) in turns.iter_mut().enumerate() {
                    *turn ^= 8 * u32::from(
                        (rules.follows_lead[seat] & second_leads)
                            ^ (rules.follows_rank[seat] & is_upset),
                    );
                }
                (taker, mark) = (1 - takes, if is_upset { UPSET } else { 0 });
            }
            // Loads that come before the stores need not wait for them.
            tops = [usize::from(first[head + 1]), usize::from(second[head + 1])];
            let had_last_card = held.wrapping_sub(2) >= cards.saturating_sub(3);
            // The pair goes under both piles, and only the taker's grows.
            let pair = (a | b << 8) as u16;
            first[(head + held) % 256..][..2]
                .copy_from_slice(&pair.rotate_left(turns[0]).to_le_bytes());
            second[(head + cards - held) % 256..][..2]
                .copy_from_slice(&pair.rotate_left(turns[1]).to_le_bytes());
            (head, held) = (head + 1, held + 2 * takes - 1);
            marks[head] = held as u8 | mark;
            if had_last_card {
                if held.wrapping_sub(1) >= cards - 1 {
                    break;
                }
                tops = [usize::from(first[head]), usize::from(second[head])];
            }
        }
        from + head
    }

    /// The result of a game that is still going at `max_battles`: endless if it has repeated by now.
    #[inline(never)]
    fn at_limit(&self) -> Leaf {
        let Self { rules, ref history, merged, max_battles: now, .. } = *self;
        if now <= merged {
            return (Ending::Unsettled, 0);
        }
        let position =
            |battles| (history.piles(battles), rules.leader(battles, history.taker(battles)));
        let is_same = |&then: &usize| {
            history.tops(then) == history.tops(now) && position(then) == position(now)
        };
        if let Some(then) = (merged + 1..now).rev().find(is_same) {
            return (Ending::Endless, (now - then) as u64);
        }

        // The members of a group have their own positions in the first pass, each with some of its
        // tricks still to be played on top. If this may be one of those, they must be played alone.
        let (piles, at_root) = (history.piles(now), history.piles(merged));
        let is_trick = |&(&a, &b): &(&u8, &u8)| {
            usize::from(a) < merged && usize::from(b) == usize::from(a) + rules.sizes[0]
        };
        let unplayed = piles[0].iter().zip(piles[1]).take_while(is_trick).count();
        let leads_to_root =
            |tricks: usize| (0..2).all(|seat| at_root[seat].starts_with(&piles[seat][tricks..]));
        (if (0..=unplayed).any(leads_to_root) { Ending::Unsettled } else { Ending::Unfinished }, 0)
    }
}
