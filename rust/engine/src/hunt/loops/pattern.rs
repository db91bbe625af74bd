//! What a word asks of the cards of a position, if it is to repeat for ever.

use serde::{Deserialize, Serialize};

use super::effort::Effort;
use super::form::{Form, MOST_LAYERS};
use super::letters::{Letter, Relation};
use super::rank_table::RankTable;
use crate::error::Result;
use crate::hunt::reverse::position::MAX_CARDS;
use crate::masks::{bits, lowest};

/// Cards that must have one rank. The masks hold other groups, by their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Group {
    pub cards: u8,
    /// The codes that the group may have, as bits.
    pub ranks: u64,
    pub takes: u64,
    pub not_lower_than: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pattern {
    /// The group of each place: seat 0's pile from the top, and then seat 1's.
    pub places: Vec<u8>,
    pub first_pile: usize,
    pub leader: usize,
    pub groups: Vec<Group>,
}

impl Pattern {
    /// `None` if plainly no cards fit the word, or if the form is for upsets and the word needs no
    /// upset.
    pub fn of(
        word: &[&Letter],
        form: &Form,
        table: &RankTable,
        effort: &mut Effort,
    ) -> Result<Option<Self>> {
        effort.spend(8)?;
        let played = Played::new(word, form);
        let cards = form.piles[0] + form.piles[1];
        // For each place, the places that must tie with it, and the ranks that those places may
        // have.
        let mut tied: [u64; MAX_CARDS] = std::array::from_fn(|place| 1 << place);
        let mut ranks = [table.all(); MAX_CARDS];
        for (letter, pair) in played.pairs(word, Relation::Ties) {
            for [one, other] in played.orbit(pair) {
                let all = tied[one] | tied[other];
                if all.count_ones() > table.most_copies() {
                    return Ok(None);
                }
                bits(all).for_each(|place| tied[place] = all);
                ranks[one] &= letter.tied_ranks;
            }
        }

        let mut pattern =
            Self { first_pile: form.piles[0], leader: form.leader, ..Self::default() };
        let Self { places, groups, .. } = &mut pattern;
        for (place, &tied) in tied[..cards].iter().enumerate() {
            let first = tied.trailing_zeros() as usize;
            places.push(if first == place { groups.len() as u8 } else { places[first] });
            if first == place {
                let ranks = bits(tied).fold(table.all(), |all, place| all & ranks[place]);
                groups.push(Group { cards: tied.count_ones() as u8, ranks, ..Group::default() });
            }
        }
        let mut steps = 0;
        for relation in [Relation::Takes, Relation::NotLower] {
            for pair in played.pairs(word, relation).flat_map(|(_, pair)| played.orbit(pair)) {
                let [one, other] = pair.map(|place| usize::from(places[place]));
                match relation {
                    Relation::Takes => groups[one].takes |= 1 << other,
                    _ => groups[one].not_lower_than |= u64::from(one != other) << other,
                }
                steps += 1;
            }
        }
        effort.spend(8 + steps / 16)?;
        Ok((!form.upsets || pattern.may_be_saved_by_upsets(table)).then_some(pattern))
    }

    /// Whether the order has a circle, and upsets could break every circle.
    fn may_be_saved_by_upsets(&self, table: &RankTable) -> bool {
        let groups = &self.groups;
        let cards = |mask| bits(mask).map(|group| u32::from(groups[group].cards)).sum::<u32>();
        let may_upset = |group: &Group| {
            group.takes.count_ones() <= table.most_taken_by_upsetter()
                && cards(group.takes) <= table.most_taken_by_upsetter()
        };
        let sure = |group: &Group| if may_upset(group) { 0 } else { group.takes };
        let flip = table.weakest_takes;
        !self.has_circle(sure)
            && (flip || self.has_circle(|group| group.takes | group.not_lower_than))
    }

    fn has_circle(&self, below: impl Fn(&Group) -> u64) -> bool {
        let mut edges = [0; MAX_CARDS];
        edges.iter_mut().zip(&self.groups).for_each(|(edges, group)| *edges = below(group));
        let mut left = lowest(self.groups.len());
        loop {
            let before = left;
            bits(before).for_each(|group| left ^= u64::from(edges[group] & left == 0) << group);
            if left == before {
                return left != 0;
            }
        }
    }

    /// Whether a pattern from a file is whole, with two piles of this size and a deck of `ranks` ranks.
    pub fn is_block(&self, pile: usize, ranks: usize) -> bool {
        let Self { places, groups, .. } = self;
        let is_whole = |(number, group): (usize, &Group)| {
            let cards = places.iter().filter(|&&it| usize::from(it) == number).count();
            (1..).contains(&cards)
                && cards == usize::from(group.cards)
                && group.ranks & !lowest(ranks) == 0
                && (group.takes | group.not_lower_than) & !lowest(groups.len()) == 0
        };
        (self.first_pile, places.len()) == (pile, 2 * pile)
            && (1..=places.len()).contains(&groups.len())
            && places.iter().all(|&group| usize::from(group) < groups.len())
            && groups.iter().enumerate().all(is_whole)
    }

    /// How many comparisons the pattern asks for.
    pub fn demands(&self) -> u32 {
        self.groups.iter().map(|group| (group.takes | group.not_lower_than).count_ones()).sum()
    }

    /// Lays another pattern's piles under this one's.
    pub fn stack(&mut self, other: &Self) {
        let shift = self.groups.len();
        self.groups.extend(other.groups.iter().map(|&group| Group {
            takes: group.takes << shift,
            not_lower_than: group.not_lower_than << shift,
            ..group
        }));
        let places = Vec::from_iter(other.places.iter().map(|group| group + shift as u8));
        let (first, second) = places.split_at(other.first_pile);
        self.places.splice(self.first_pile..self.first_pile, first.iter().copied());
        self.places.extend(second);
        self.first_pile += other.first_pile;
    }

    /// Adds cards of which nothing is asked, until there are `cards` in all.
    pub fn padded(mut self, cards: usize, table: &RankTable) -> Self {
        while self.places.len() < cards {
            self.places.push(self.groups.len() as u8);
            self.groups.push(Group { cards: 1, ranks: table.all(), ..Group::default() });
        }
        self
    }
}

/// A word, played once on cards that are named by their places.
struct Played {
    /// By seat and layer.
    laid: [[u8; MOST_LAYERS + MAX_CARDS]; 2],
    /// By place, the card that lies there afterwards.
    next: [u8; MAX_CARDS],
}

impl Played {
    fn new(word: &[&Letter], form: &Form) -> Self {
        let mut laid = [0, form.piles[0]].map(|top| std::array::from_fn(|at| (top + at) as u8));
        let (mut layer, mut ends) = (0, form.piles);
        for letter in word {
            for &card in &letter.gathered {
                let card = laid[usize::from(card % 2)][layer + usize::from(card / 2)];
                laid[letter.taker][ends[letter.taker]] = card;
                ends[letter.taker] += 1;
            }
            layer += letter.layers;
        }
        let mut played = Self { laid, next: [0; MAX_CARDS] };
        let (first, second) = played.next.split_at_mut(form.piles[0]);
        first.copy_from_slice(&played.laid[0][layer..ends[0]]);
        second[..form.piles[1]].copy_from_slice(&played.laid[1][layer..ends[1]]);
        played
    }

    /// The places whose cards stand in a relation, the first time round.
    fn pairs<'a>(
        &self,
        word: &[&'a Letter],
        relation: Relation,
    ) -> impl Iterator<Item = (&'a Letter, [usize; 2])> {
        let layers = word.iter().scan(0, |end, letter| {
            *end += letter.layers;
            Some((*letter, *end - letter.layers))
        });
        layers.flat_map(move |(letter, layer)| {
            let place =
                move |card: u8| self.laid[usize::from(card % 2)][layer + usize::from(card / 2)];
            let wanted = letter.comparisons.iter().filter(move |(other, _)| *other == relation);
            wanted.map(move |(_, cards)| (letter, cards.map(|card| place(card).into())))
        })
    }

    /// The cards that lie at a pair of places, each time round.
    fn orbit(&self, pair: [usize; 2]) -> impl Iterator<Item = [usize; 2]> {
        std::iter::successors(Some(pair), move |&[one, other]| {
            let next = [one, other].map(|card| usize::from(self.next[card % MAX_CARDS]));
            (next[0] != pair[0] || next[1] != pair[1]).then_some(next)
        })
    }
}
