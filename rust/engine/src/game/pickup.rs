//! The order in which a taker gathers the table.

use super::state::{Laid, State};
use crate::cards::Card;
use crate::chance::{Coins, Stream};
use crate::rules::{Gather, Pickup, Rules};

impl State {
    #[inline(always)]
    pub(super) fn pick_up(&mut self, taker: usize, rules: &Rules) {
        let pickup = rules.pickup.of(taker);
        let first_seat = match pickup {
            Pickup::TakerLast => taker + 1,
            Pickup::AsLaid => self.leader,
            Pickup::BySeat => 0,
            Pickup::TakerFirst | Pickup::HighFirst | Pickup::LowFirst | Pickup::Random => taker,
        };
        // Cards are gathered in the order of these keys. The card itself rides in the low bits.
        let key = |age: usize, laid: Laid| {
            let seat = (usize::from(laid.seat).wrapping_sub(first_seat) % 64) as u64;
            let (layer, age) = (laid.layer, age as u16);
            let order = match (pickup, rules.gather) {
                (Pickup::HighFirst, _) => u64::from(!rules.ranking().height(laid.card)),
                (Pickup::LowFirst, _) => u64::from(rules.ranking().height(laid.card)),
                (Pickup::Random, _) | (_, Gather::Layers) => {
                    u64::from(layer) << 32 | seat << 16 | u64::from(age)
                }
                (_, Gather::LayersReversed) => {
                    u64::from(!layer) << 32 | seat << 16 | u64::from(!age)
                }
                (_, Gather::Players) => seat << 16 | u64::from(age),
                (_, Gather::PlayersReversed) => seat << 16 | u64::from(!age),
            };
            order << 16 | u64::from(laid.card)
        };
        let battle = self.counters.battles;

        if let [one, other] = self.table[..] {
            let (one, other) = (key(0, one), key(1, other));
            let swapped = pickup == Pickup::Random && Coins::new(self.seed).swaps(battle);
            let first = std::hint::select_unpredictable((one > other) != swapped, other, one);
            self.give(taker, first as Card, rules.winnings);
            self.give(taker, (one ^ other ^ first) as Card, rules.winnings);
            return;
        }

        self.gathered.clear();
        self.gathered.extend(self.table.iter().enumerate().map(|(age, &laid)| key(age, laid)));
        // Most tables are then in order, which spares the sort its mispredicted branches.
        for [one, other] in self.gathered.as_chunks_mut().0 {
            (*one, *other) = (u64::min(*one, *other), u64::max(*one, *other));
        }
        self.gathered.sort_unstable();
        if pickup == Pickup::Random {
            Stream::pickup(self.seed, battle).shuffle(&mut self.gathered);
        }
        for index in 0..self.gathered.len() {
            self.give(taker, self.gathered[index] as Card, rules.winnings);
        }
    }
}
