//! Numbering positions.
//!
//! A *hand* is the cards of a pile without their order. A *layer* is all the positions in which seat 0
//! holds one number of cards. In a layer each hand of seat 0 has a matrix, with a row for each order of
//! the shorter pile and a column for each order of the longer. Orders are numbered as in a dictionary,
//! so piles with the same top cards are neighbours.

use crate::cards::Code;

/// A hand's number has a digit for each rank, which is its number of copies.
pub type Hand = usize;

pub struct Hands {
    /// By code: the deck's copies, and what one card adds to a hand's number.
    copies: Vec<usize>,
    units: Vec<Hand>,
    pub deck: Hand,
    /// By hand: its cards, its orders, and where its matrix starts in its layer.
    sizes: Vec<usize>,
    orders: Vec<usize>,
    starts: Vec<usize>,
}

/// Where a matrix lies in its layer.
#[derive(Clone, Copy, Debug)]
pub struct Matrix {
    pub start: usize,
    /// By seat, how far apart two neighbouring orders of its pile are.
    pub strides: [usize; 2],
}

impl Matrix {
    pub fn cell(self, orders: [usize; 2]) -> usize {
        self.start + orders[0] * self.strides[0] + orders[1] * self.strides[1]
    }
}

impl Hands {
    /// The deck must have few enough orders to be solved.
    pub fn new(copies: Vec<usize>) -> Self {
        let (mut units, mut count) = (Vec::new(), 1);
        for copies in &copies {
            units.push(count);
            count *= copies + 1;
        }
        let (sizes, orders) = (vec![0; count], vec![1; count]);
        let mut hands = Self { copies, units, deck: count - 1, sizes, orders, starts: Vec::new() };
        for hand in 1..count {
            let smaller = Vec::from_iter(hands.tops(hand).map(|(_, rest)| rest));
            hands.sizes[hand] = hands.sizes[smaller[0]] + 1;
            hands.orders[hand] = smaller.iter().map(|&rest| hands.orders[rest]).sum();
        }
        let mut filled = vec![0; hands.size(hands.deck) + 1];
        for hand in 0..count {
            hands.starts.push(filled[hands.size(hand)]);
            filled[hands.size(hand)] += hands.orders(hand) * hands.orders(hands.deck - hand);
        }
        hands
    }

    pub fn size(&self, hand: Hand) -> usize {
        self.sizes[hand]
    }

    pub fn orders(&self, hand: Hand) -> usize {
        self.orders[hand]
    }

    pub fn of(&self, codes: &[Code]) -> Hand {
        codes.iter().map(|&code| self.units[usize::from(code)]).sum()
    }

    /// Each card that can be on top, lowest first, with the hand that is left under it.
    pub fn tops(&self, hand: Hand) -> impl Iterator<Item = (Code, Hand)> {
        let digits = self.units.iter().zip(&self.copies).zip(0..);
        digits
            .filter(move |((unit, copies), _)| !(hand / *unit).is_multiple_of(*copies + 1))
            .map(move |((unit, _), code)| (code, hand - unit))
    }

    /// The number of the first order of a hand that has these cards on top.
    pub fn first_order(&self, mut hand: Hand, top: &[Code]) -> usize {
        let mut number = 0;
        for &card in top {
            let lower = self.tops(hand).take_while(|&(code, _)| code < card);
            number += lower.map(|(_, rest)| self.orders(rest)).sum::<usize>();
            hand -= self.units[usize::from(card)];
        }
        number
    }

    /// Adds the cards of a hand to `codes`, in the order that has this number.
    pub fn extend(&self, codes: &mut Vec<Code>, mut hand: Hand, mut number: usize) {
        while hand > 0 {
            for (code, rest) in self.tops(hand) {
                if number < self.orders(rest) {
                    codes.push(code);
                    hand = rest;
                    break;
                }
                number -= self.orders(rest);
            }
        }
    }

    /// The seat whose orders are a layer's columns.
    pub fn longer(&self, layer: usize) -> usize {
        usize::from(2 * layer < self.size(self.deck))
    }

    /// The matrix of the positions in which seat 0 has this hand.
    pub fn matrix(&self, hand: Hand) -> Matrix {
        let strides = match self.longer(self.size(hand)) {
            0 => [1, self.orders(hand)],
            _ => [self.orders(self.deck - hand), 1],
        };
        Matrix { start: self.starts[hand], strides }
    }

    /// For each order of `rest`, the number of the first order of `whole` that starts with it.
    pub fn continuations(&self, rest: Hand, whole: Hand) -> Vec<u32> {
        let tops = Vec::from_iter((0..=whole).map(|hand| Vec::from_iter(self.tops(hand))));
        let mut numbers = Vec::with_capacity(self.orders(rest));
        let mut stack = vec![(rest, whole, self.orders(whole))];
        // Cards are pushed from the highest down, with the number after their last order.
        while let Some((rest, whole, mut after)) = stack.pop() {
            if rest == 0 {
                numbers.push((after - self.orders(whole)) as u32);
                continue;
            }
            let mut allowed = tops[rest].iter().rev().peekable();
            for &(code, below) in tops[whole].iter().rev() {
                if let Some(&(_, rest)) = allowed.next_if(|&&(own, _)| own == code) {
                    stack.push((rest, below, after));
                }
                after -= self.orders(below);
            }
        }
        numbers
    }
}
