//! Listing the good pieces of a penalty game.
//!
//! Seat 1 holds a *guard*: the card with the least penalty, on as many ordinary cards as it asks
//! for. That is `J-` in beggar-my-neighbour. A *piece* is a stretch of seat 0's pile that ends in
//! another such card, after which seat 0 has just taken and seat 1 holds the guard again. Seat 0
//! has then won as many cards as it laid, ending in the ordinary cards that were paid. The paid
//! cards go to the front of whatever follows, so the piece comes back as its winnings, rotated by
//! the number of cards paid. A piece is *good* if it stays a piece for ever.
//!
//! A card's *kind* is 0 if it is ordinary, and counts up through the penalties. Every kind above the
//! guard's is listed as one wild card, whose kind is chosen only when a payment depends on it.
//!
//! Random draws, edits and splices of pieces found only the families of up to 18 cards. Those of the
//! longer pieces have a dozen members, with no near neighbours.

use crate::error::Result;
use crate::hunt::loops::effort::Effort;

const ORDINARY: u8 = 0;
const GUARD: u8 = 1;
/// What a wild card adds to the cost of a piece. Any other card adds 1.
const WILD_COST: usize = 3;
/// The turns within which a piece must come back to an earlier form, or be given up.
const MOST_TURNS: usize = 256;

/// Takes the kinds of a good piece, and the most cards that seat 1 holds in it.
pub type TakePiece<'a> = dyn FnMut(&[u8], usize) + 'a;

/// A game against the guard, in which seat 0's cards are given one by one.
#[derive(Clone)]
pub struct Table {
    /// The penalty of each kind.
    penalties: Vec<u16>,
    answer: bool,
    pub guard: Vec<u8>,
    /// For each card, its least and greatest kind. Cards 0 and 1 are of those kinds, and the rest are wild.
    kinds: Vec<[u8; 2]>,
    /// All the cards laid, all that seat 1 has held, and all that seat 0 has won. These lists only
    /// grow, so going back to an earlier moment is cheap.
    laid: Vec<u8>,
    held: Vec<u8>,
    won: Vec<u8>,
}

/// Where a [`Table`] stands when seat 0 is due to lay.
#[derive(Clone, Copy, Default)]
struct Moment {
    /// The stretches of `laid` that are on the table, and of `held` that seat 1 has.
    table: [usize; 2],
    pile: [usize; 2],
    won: usize,
    /// The penalty card that is being paid for, if any, and the cards paid so far.
    creditor: u8,
    paid: u16,
}

type Played<T> = std::result::Result<T, Halt>;

enum Halt {
    NoPiece,
    NeedsKindOf(u8),
}

impl Table {
    /// `penalties` must have two kinds or more.
    pub fn new(penalties: Vec<u16>, answer: bool) -> Self {
        let guard = [vec![GUARD], vec![ORDINARY; penalties[1].into()]].concat();
        let (kinds, held) = (vec![[ORDINARY; 2], [GUARD; 2]], guard.clone());
        Self { penalties, answer, guard, kinds, laid: Vec::new(), held, won: Vec::new() }
    }

    fn start(&self) -> Moment {
        Moment { pile: [0, self.guard.len()], ..Moment::default() }
    }

    /// Seat 0 lays a card, and play goes on until it is due again.
    #[inline]
    fn lay(&mut self, now: Moment, mut card: u8) -> Played<Moment> {
        let Self { laid, held, won, .. } = self;
        let Moment { table: [mut start, _], pile: [mut top, _], mut creditor, mut paid, .. } = now;
        laid.truncate(now.table[1]);
        held.truncate(now.pile[1]);
        won.truncate(now.won);
        let mut is_seat_0 = true;
        loop {
            laid.push(card);
            paid += 1;
            let [least, greatest] = self.kinds[usize::from(creditor)];
            if creditor == ORDINARY || (self.answer && card != ORDINARY) {
                (is_seat_0, creditor, paid) = (!is_seat_0, card, 0);
            } else if paid == self.penalties[usize::from(least)] {
                if least < greatest {
                    return Err(Halt::NeedsKindOf(creditor));
                }
                (is_seat_0, creditor) = (!is_seat_0, ORDINARY);
                if is_seat_0 { &mut *won } else { &mut *held }.extend(&laid[start..]);
                start = laid.len();
            }
            if is_seat_0 {
                let (table, pile) = ([start, laid.len()], [top, held.len()]);
                return Ok(Moment { table, pile, won: won.len(), creditor, paid });
            }
            card = *held.get(top).ok_or(Halt::NoPiece)?;
            top += 1;
        }
    }

    /// Plays a piece turn after turn, by Brent's method. If the piece is good, leaves in `piece` a
    /// form that keeps coming back, and returns the most cards that seat 1 holds.
    fn repeat(&mut self, piece: &mut Vec<u8>) -> Played<usize> {
        let (mut saved, mut peak) = (Vec::new(), 0);
        for turns in 1..=MOST_TURNS {
            let mut now = self.start();
            for &card in &*piece {
                now = self.lay(now, card)?;
                peak = peak.max(now.pile[1] - now.pile[0]);
            }
            self.next_form(now, piece)?;
            if *piece == saved {
                return Ok(peak);
            } else if turns.is_power_of_two() {
                saved.clone_from(piece);
                peak = 0;
            }
        }
        Err(Halt::NoPiece)
    }

    /// Writes the form in which the cards just played come back, if they are a piece.
    fn next_form(&self, end: Moment, form: &mut Vec<u8>) -> Played<()> {
        let paid = &self.guard[1..];
        let is_piece = end.table[0] == end.table[1]
            && self.held[end.pile[0]..] == self.guard[..]
            && self.won.ends_with(paid);
        form.clone_from(&self.won);
        is_piece.then(|| form.rotate_right(paid.len())).ok_or(Halt::NoPiece)
    }

    /// The two ways to narrow a wild card: to its least kind, and to the others.
    fn halves(&self, card: u8) -> [[u8; 2]; 2] {
        let [least, greatest] = self.kinds[usize::from(card)];
        [[least; 2], [least + 1, greatest]]
    }
}

/// The pieces of one cost that begin in one way.
pub struct Listing<'a, 'b> {
    table: Table,
    /// Where whole pieces are tested.
    trial: Table,
    /// How many cards the piece has so far.
    length: usize,
    /// How many ordinary cards and wild ones are left.
    left: [usize; 2],
    /// How many cards the beginning fixes, and a bit for each that is set if it is wild.
    beginning: (usize, u64),
    /// The most cards that seat 1 lays for the cost of a wild card.
    most_laid: usize,
    take: &'a mut TakePiece<'b>,
}

impl<'a, 'b> Listing<'a, 'b> {
    pub fn new(
        table: &Table,
        left: [usize; 2],
        beginning: (usize, u64),
        take: &'a mut TakePiece<'b>,
    ) -> Self {
        let most_laid = table.penalties.last().map_or(0, |&most| WILD_COST.max(most.into()));
        let (table, trial) = (table.clone(), table.clone());
        Self { table, trial, length: 0, left, beginning, most_laid, take }
    }

    /// The cost leaves out the last card.
    pub fn run(&mut self, cost: usize, effort: &mut Effort) -> Result<()> {
        self.extend(self.table.start(), cost, effort)
    }

    fn extend(&mut self, now: Moment, cost: usize, effort: &mut Effort) -> Result<()> {
        effort.spend(1)?;
        let (guard, length) = (&self.table.guard, self.length);
        // Before the last card, seat 1 must come down to its guard under the cards that it will pay.
        let (pile, paid) = (&self.table.held[now.pile[0]..now.pile[1]], &guard[1..]);
        let has_ending = pile.strip_suffix(&guard[..]).is_some_and(|rest| rest.ends_with(paid));
        let kept = paid.len() + if has_ending { guard.len() } else { 0 };
        if WILD_COST * pile.len().saturating_sub(kept) > cost * self.most_laid {
            return Ok(());
        } else if cost == 0 {
            let mut form = Vec::new();
            let end = self.table.lay(now, GUARD);
            if end.and_then(|end| self.table.next_form(end, &mut form)).is_ok() {
                self.trial.kinds.clone_from(&self.table.kinds);
                self.test(&form, effort)?;
            }
            return Ok(());
        }
        let (fixed, wilds) = self.beginning;
        let must_be_wild = match length.checked_sub(guard.len() - 1) {
            None => Some(false),
            Some(chosen) => (chosen < fixed).then(|| wilds >> chosen & 1 == 1),
        };
        if must_be_wild != Some(true) && self.left[0] > 0 {
            self.left[0] -= 1;
            self.add(now, ORDINARY, cost - 1, effort)?;
            self.left[0] += 1;
        }
        if must_be_wild != Some(false) && self.left[1] > 0 && cost >= WILD_COST {
            self.left[1] -= 1;
            self.table.kinds.push([GUARD + 1, self.table.penalties.len() as u8 - 1]);
            self.add(now, self.table.kinds.len() as u8 - 1, cost - WILD_COST, effort)?;
            self.table.kinds.pop();
            self.left[1] += 1;
        }
        Ok(())
    }

    fn add(&mut self, now: Moment, card: u8, cost: usize, effort: &mut Effort) -> Result<()> {
        match self.table.lay(now, card) {
            Ok(_) if self.table.won[now.won..].contains(&GUARD) => {}
            Ok(next) => {
                self.length += 1;
                self.extend(next, cost, effort)?;
                self.length -= 1;
            }
            Err(Halt::NeedsKindOf(wild)) => {
                let before = self.table.kinds[usize::from(wild)];
                for half in self.table.halves(wild) {
                    self.table.kinds[usize::from(wild)] = half;
                    self.add(now, card, cost, effort)?;
                }
                self.table.kinds[usize::from(wild)] = before;
            }
            Err(Halt::NoPiece) => {}
        }
        Ok(())
    }

    fn test(&mut self, piece: &[u8], effort: &mut Effort) -> Result<()> {
        effort.spend(piece.len() / 4)?;
        let mut form = piece.to_vec();
        let kinds = |table: &Table, card: u8| table.kinds[usize::from(card)];
        let wild = match self.trial.repeat(&mut form) {
            Err(Halt::NoPiece) => return Ok(()),
            Err(Halt::NeedsKindOf(wild)) => wild,
            Ok(peak) => match piece
                .iter()
                .find(|&&card| kinds(&self.trial, card)[0] < kinds(&self.trial, card)[1])
            {
                Some(&wild) => wild,
                None => {
                    form.iter_mut().for_each(|card| *card = kinds(&self.trial, *card)[0]);
                    (self.take)(&form, peak);
                    return Ok(());
                }
            },
        };
        let before = kinds(&self.trial, wild);
        for half in self.trial.halves(wild) {
            self.trial.kinds[usize::from(wild)] = half;
            self.test(piece, effort)?;
        }
        self.trial.kinds[usize::from(wild)] = before;
        Ok(())
    }
}

/// The greatest cost of a piece that has at most these numbers of ordinary and wild cards.
pub fn greatest_cost([ordinary, wild]: [usize; 2]) -> usize {
    ordinary + WILD_COST * wild
}
