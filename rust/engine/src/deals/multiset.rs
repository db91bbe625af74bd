//! The distinct orders of some cards, from the sorted one up.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::cards::Code;

/// How many orders sorted cards have, unless that is far beyond any job.
pub fn orders(sorted: &[Code]) -> Option<u128> {
    let mut counts: Vec<_> = sorted.chunk_by(Code::eq).map(<[Code]>::len).collect();
    counts.sort_unstable();
    let mut placed = counts.pop().unwrap_or(0) as u128;
    counts.into_iter().flat_map(|count| 1..=count as u128).try_fold(1u128, |orders, copy| {
        placed += 1;
        Some(orders.checked_mul(placed)? / copy)
    })
}

/// `∏ factors`, by halves, which is quick even for 65,535!.
pub fn product(factors: &[usize]) -> BigUint {
    if factors.len() <= 16 {
        return factors.iter().product();
    }
    let (first, second) = factors.split_at(factors.len() / 2);
    product(first) * product(second)
}

/// The factors of `∏ copies!` for sorted cards.
pub fn symmetries(sorted: &[Code]) -> impl Iterator<Item = usize> {
    sorted.chunk_by(Code::eq).flat_map(|copies| 2..=copies.len())
}

/// Rearranges sorted cards into the order that has this `number` among all their `orders`.
pub fn unrank(cards: &mut [Code], orders: u64, number: u64) {
    let (mut orders, mut number) = (u128::from(orders), u128::from(number));
    for place in 0..cards.len() {
        if number == 0 {
            return;
        }
        // Each card that is left, copies counted apart, starts an equal share of the orders.
        let left = &mut cards[place..];
        let size = left.len() as u128;
        let card = left[(number * size / orders) as usize];
        let (first, end) =
            (left.partition_point(|&c| c < card), left.partition_point(|&c| c <= card));
        number -= orders * first as u128 / size;
        orders = orders * (end - first) as u128 / size;
        left[..=first].rotate_right(1);
    }
}

/// Steps to the next order. After the last it returns `false`, with the cards sorted again.
#[inline]
pub fn advance(cards: &mut [Code]) -> bool {
    let Some(pivot) = cards.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        cards.reverse();
        return false;
    };
    let successor = cards.iter().rposition(|&card| card > cards[pivot]).unwrap_or(pivot);
    cards.swap(pivot, successor);
    cards[pivot + 1..].reverse();
    true
}

/// The last cards of a row, whose orders are listed once and then only copied.
type Tail = [Code; 5];

/// Lists orders in bulk.
#[derive(Default)]
pub struct OrderLister(FxHashMap<Tail, Vec<Tail>>);

impl OrderLister {
    /// Adds `count` orders to `rows`, from that of `cards` on, and leaves the next one in `cards`.
    pub fn list(&mut self, cards: &mut [Code], mut count: usize, rows: &mut Vec<Code>) {
        while count > 0 {
            let (start, width) = (rows.len(), cards.len());
            rows.extend_from_slice(cards);
            count -= 1;
            if let Some(tail) = cards.last_chunk_mut().filter(|tail| tail.is_sorted()) {
                let later = self.0.entry(*tail).or_insert_with_key(|&(mut tail)| {
                    std::iter::from_fn(|| advance(&mut tail).then_some(tail)).collect()
                });
                let later = &later[..later.len().min(count)];
                let end = rows.len() + later.len() * width;
                while rows.len() < end {
                    rows.extend_from_within(start..rows.len().min(start + end - rows.len()));
                }
                for (row, &order) in rows[start + width..].chunks_exact_mut(width).zip(later) {
                    row[width - order.len()..].copy_from_slice(&order);
                }
                (*tail, count) = (*later.last().unwrap_or(tail), count - later.len());
            }
            advance(cards);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_follow_the_steps() {
        let sorted = [0, 0, 1, 2, 2, 2, 5];
        assert_eq!(orders(&sorted), Some(420));
        let mut stepped = sorted;
        for number in 0..420 {
            let mut found = sorted;
            unrank(&mut found, 420, number);
            assert_eq!(found, stepped);
            assert_eq!(advance(&mut stepped), number < 419);
        }
    }
}
