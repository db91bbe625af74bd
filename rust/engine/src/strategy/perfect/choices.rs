//! Playing each battle of a layer once, for all the positions that open with the same cards.

use rustc_hash::FxHashMap;

use super::hands::{Hand, Hands, Matrix};
use super::puzzle::{Puzzle, won_by};
use crate::cards::{Card, Code};
use crate::error::Result;
use crate::game::State;
use crate::stop::StopCheck;

/// The positions whose battles leave one seat the same table to pick up, with the same hands still in
/// the piles. They form matrices of one shape, with a cell for each pair of orders of those hands, and
/// all these matrices hold the same values.
pub struct Choice {
    pub taker: usize,
    /// By seat, what is left in its pile.
    pub rests: [Hand; 2],
    /// The orders of the table that the taker may choose from, by number.
    pub orders: std::ops::Range<usize>,
    pub copies: Vec<Matrix>,
}

impl Choice {
    /// The taker's hand once he has the table.
    pub fn whole(&self, hands: &Hands) -> Hand {
        hands.deck - self.rests[1 - self.taker]
    }
}

/// Writes the value of each position whose battle ends the game, and returns the others' choices.
pub fn of_layer(
    puzzle: &Puzzle,
    layer: usize,
    values: &mut [u8],
    stop: &mut StopCheck,
) -> Result<Vec<Choice>> {
    let (state, tops, piles) = Default::default();
    let mut walk = Walk { puzzle, values, choices: FxHashMap::default(), state, tops, piles };
    let hands = &puzzle.hands;
    for hand in (0..=hands.deck).filter(|&hand| hands.size(hand) == layer) {
        walk.visit(hands.matrix(hand), [hand, hands.deck - hand], stop)?;
    }
    let choice = |((taker, rests, first), copies): (Key, _)| {
        let table = hands.deck - rests[0] - rests[1];
        let count = if puzzle.is_free[taker] { hands.orders(table) } else { 1 };
        Choice { taker, rests, orders: first..first + count, copies }
    };
    Ok(walk.choices.into_iter().map(choice).collect())
}

/// A choice's taker, rests and first order.
type Key = (usize, [Hand; 2], usize);

struct Walk<'a> {
    puzzle: &'a Puzzle,
    values: &'a mut [u8],
    choices: FxHashMap<Key, Vec<Matrix>>,
    state: State,
    /// By seat, the top cards that are fixed so far, and room for a whole pile.
    tops: [Vec<Code>; 2],
    piles: [Vec<Card>; 2],
}

impl Walk<'_> {
    /// Visits the positions that have the fixed top cards. One of them is played, and stands for all
    /// unless its battle lays a card that is not fixed yet.
    fn visit(&mut self, matrix: Matrix, rests: [Hand; 2], stop: &mut StopCheck) -> Result<()> {
        let Puzzle { rules, ranks, hands, is_free, .. } = self.puzzle;
        for ((pile, top), rest) in self.piles.iter_mut().zip(&self.tops).zip(rests) {
            pile.clone_from(top);
            hands.extend(pile, rest, 0);
            pile.iter_mut().for_each(|code| *code = ranks.card(*code));
        }
        self.state.deal(self.piles.iter().map(Vec::as_slice), ranks.extremes(), 0);
        self.state.battle(rules);
        stop.spend(64)?;

        let mut fixed = self.tops.each_ref().map(Vec::len);
        for seat in self.state.table.iter().map(|laid| usize::from(laid.seat)) {
            if fixed[seat] == 0 {
                return self.fix_next_card(seat, matrix, rests, stop);
            }
            fixed[seat] -= 1;
        }

        match self.state.taker.filter(|_| !self.state.over) {
            Some(taker) if is_free[taker] => {
                self.choices.entry((taker, rests, 0)).or_default().push(matrix);
            }
            Some(taker) => {
                let pile = &self.state.players[taker].pile;
                let table = ranks.codes(&pile[hands.size(rests[taker])..])?;
                let order = hands.first_order(hands.of(&table), &table);
                self.choices.entry((taker, rests, order)).or_default().push(matrix);
            }
            None => {
                let Some(winner) = self.state.places(rules).winner() else { return Ok(()) };
                let across = usize::from(matrix.strides[1] < matrix.strides[0]);
                let [rows, columns] = [1 - across, across].map(|seat| hands.orders(rests[seat]));
                for row in (0..rows).map(|row| matrix.start + row * matrix.strides[1 - across]) {
                    let cells = self.values[row..].iter_mut().step_by(matrix.strides[across]);
                    cells.take(columns).for_each(|cell| *cell = won_by(winner, 1));
                }
                stop.spend(rows * columns / 16)?;
            }
        }
        Ok(())
    }

    fn fix_next_card(
        &mut self,
        seat: usize,
        mut matrix: Matrix,
        mut rests: [Hand; 2],
        stop: &mut StopCheck,
    ) -> Result<()> {
        let hands = &self.puzzle.hands;
        for (code, rest) in hands.tops(rests[seat]) {
            rests[seat] = rest;
            self.tops[seat].push(code);
            self.visit(matrix, rests, stop)?;
            self.tops[seat].pop();
            matrix.start += hands.orders(rest) * matrix.strides[seat];
        }
        Ok(())
    }
}
