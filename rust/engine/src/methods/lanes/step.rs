//! A game in each lane, and the step in which both seats lay a card.

use super::rules::{ANY, LaneRules, PAIRS, Style};
use super::score::Score;
use super::table::{LaneCard, Table};
use crate::methods::Ending;
use crate::rules::Short;
use crate::simd::Words;

/// A game that has stopped keeps its sizes, its table's size and its score. Its cards turn to garbage.
#[derive(Clone, Copy)]
pub struct Games<V, const PLANES: usize, const STYLE: Style> {
    pub piles: [[V; PLANES]; 2],
    pub sizes: [V; 2],
    /// The tag and the counters, as in a [`Score`].
    pub score: V,
    table: Table<V, PLANES, STYLE>,
    /// The face-down layers still to lay.
    hidden: V,
    showing: [V; 2],
    saved: Saved<V, PLANES>,
}

/// A position for Brent's method, the battle at which it was saved, and the one at which the next is due.
#[derive(Clone, Copy)]
struct Saved<V, const PLANES: usize> {
    piles: [[V; PLANES]; 2],
    size: V,
    at: V,
    due: V,
}

impl<V: Words, const PLANES: usize, const STYLE: Style> Games<V, PLANES, STYLE> {
    #[inline(always)]
    pub fn empty() -> Self {
        let zero = V::splat(0);
        let piles = [[zero; PLANES]; 2];
        Self {
            piles,
            sizes: [zero; 2],
            score: zero,
            table: Table::empty(),
            hidden: zero,
            showing: [zero; 2],
            saved: Saved { piles, size: zero, at: zero, due: zero },
        }
    }

    /// Visits the words that last from one step to the next: the score first, the saved position last.
    #[inline(always)]
    pub fn words(&mut self, with_saved: bool, mut visit: impl FnMut(&mut V)) {
        visit(&mut self.score);
        for seat in 0..2 {
            for plane in 0..PLANES {
                visit(&mut self.piles[seat][plane]);
            }
            visit(&mut self.sizes[seat]);
            if STYLE == ANY {
                visit(&mut self.showing[seat]);
            }
        }
        self.table.words(
            #[inline(always)]
            |word| visit(word),
        );
        if STYLE != PAIRS {
            visit(&mut self.hidden);
        }
        if with_saved {
            for plane in 0..PLANES {
                visit(&mut self.saved.piles[0][plane]);
                visit(&mut self.saved.piles[1][plane]);
            }
            visit(&mut self.saved.size);
            visit(&mut self.saved.at);
            visit(&mut self.saved.due);
        }
    }

    #[inline(always)]
    fn holds(&self, seat: usize) -> V::Mask {
        self.sizes[seat].exceeds(V::splat(0))
    }

    #[inline(always)]
    fn in_dispute(&self) -> V::Mask {
        self.table.size.exceeds(V::splat(0))
    }

    #[inline(always)]
    fn battles(&self) -> V {
        self.score & V::splat(Score::MAX_BATTLES)
    }

    /// The games in which another layer can be laid.
    #[inline(always)]
    pub fn can_go_on(&self, rules: &LaneRules<V>) -> V::Mask {
        let both = self.holds(0) & self.holds(1);
        match STYLE == ANY && rules.two_seats.short == Short::LastCard {
            true => both | self.in_dispute() & (self.holds(0) | self.holds(1)),
            false => both,
        }
    }

    /// Lays a layer in the games that are `going`, and returns those that still are.
    #[inline(always)]
    pub fn step<const SEEKS_CYCLES: bool>(
        &mut self,
        rules: &LaneRules<V>,
        going: V::Mask,
    ) -> V::Mask {
        let (zero, one) = (V::splat(0), V::splat(1));
        let short = if STYLE == ANY { rules.two_seats.short } else { Short::Loses };
        let mut layer = [
            LaneCard::at(rules, self.piles[0], zero, rules.bits.only(going)),
            LaneCard::at(rules, self.piles[1], zero, rules.bits.only(going)),
        ];
        let mut cards = V::splat(2 << Score::CARDS).only(going);
        for (seat, laid) in layer.iter_mut().enumerate() {
            if short == Short::LastCard {
                let holds = self.holds(seat);
                laid.width = laid.width.only(holds);
                laid.code = V::select(holds, laid.code, self.showing[seat]);
                self.showing[seat] = laid.code;
                cards = cards - V::splat(1 << Score::CARDS).only(going & !holds);
            }
            self.sizes[seat] = self.sizes[seat] - laid.width;
        }
        let codes = [layer[0].code, layer[1].code];
        self.table.lay(rules, layer);

        let mut decided = going;
        if STYLE != PAIRS {
            let face_up = match short {
                Short::Shortens => self.hidden.equals(zero) | !(self.holds(0) & self.holds(1)),
                Short::LastCard => self.hidden.equals(zero) | !(self.holds(0) | self.holds(1)),
                Short::Loses | Short::Draws => self.hidden.equals(zero),
            };
            let equal = codes[0].equals(codes[1]);
            self.hidden = V::select(face_up, rules.face_down.only(equal), self.hidden - one);
            decided = going & face_up & !equal;
            if rules.counts_all {
                cards = cards + V::splat(1 << Score::DISPUTES).only(going & face_up & equal);
            }
        }
        self.score = self.score + one.only(decided);
        if rules.counts_all {
            self.score = self.score + cards;
        }

        let first_takes = rules.look_up(rules.takes, codes);
        for (seat, takes) in [decided & first_takes, decided & !first_takes].into_iter().enumerate()
        {
            let gathered = self.table.gathered(seat);
            for (pile, cards) in self.piles[seat].iter_mut().zip(gathered) {
                *pile = *pile >> rules.bits | cards.only(takes) << self.sizes[seat];
            }
            self.sizes[seat] = self.sizes[seat] + self.table.size.only(takes);
        }
        if STYLE == PAIRS {
            self.table = Table::empty();
        }
        self.table.words(
            #[inline(always)]
            |word: &mut V| *word = word.only(!decided),
        );

        if !SEEKS_CYCLES {
            return self.can_go_on(rules);
        }
        let mut differences = self.sizes[0] ^ self.saved.size;
        for seat in 0..2 {
            for plane in 0..PLANES {
                differences =
                    differences | (self.piles[seat][plane] ^ self.saved.piles[seat][plane]);
            }
        }
        going & self.can_go_on(rules) & !(decided & differences.equals(zero))
    }

    /// Saves the position of each game that is between two battles and due. It is then kept for
    /// as many battles again, or for `window` if that is more.
    #[inline(always)]
    pub fn save(&mut self, window: V) {
        let battles = self.battles();
        let saves = !(self.in_dispute() | self.saved.due.exceeds(battles));
        let saved = &mut self.saved;
        for seat in 0..2 {
            for (saved, pile) in saved.piles[seat].iter_mut().zip(self.piles[seat]) {
                *saved = V::select(saves, pile, *saved);
            }
        }
        saved.size = V::select(saves, self.sizes[0], saved.size);
        saved.at = V::select(saves, battles, saved.at);
        saved.due = V::select(
            saves,
            battles + V::select(window.exceeds(battles), window, battles),
            saved.due,
        );
    }

    /// The verdicts of the games that have stopped.
    #[inline(always)]
    pub fn verdicts<const SEEKS_CYCLES: bool>(&self, rules: &LaneRules<V>) -> V {
        let (one, in_dispute) = (V::splat(1), self.in_dispute());
        let way = V::splat(4).only(self.holds(0))
            | V::splat(8).only(self.holds(1))
            | V::splat(16).only(in_dispute);
        let battles = self.battles() + one.only(in_dispute);
        let is_late = battles.exceeds(rules.max_battles);
        let ending = (rules.endings >> way) & V::splat(15);
        let tag = self.score & V::splat(!0 << Score::TAG);
        let bare = |ending| V::splat(Score::bare(ending).0) | tag;
        let late = V::select(
            ending.equals(V::splat(Ending::Unsettled as u64)),
            bare(Ending::Unsettled),
            bare(Ending::Unfinished),
        );
        let in_time = (self.score + one.only(in_dispute)) | ending << V::splat(Score::ENDING);
        let ended = V::select(is_late, late, in_time);
        if !SEEKS_CYCLES {
            return ended;
        }
        let mut length = battles - self.saved.at;
        if rules.two_seats.even_cycles {
            length = length << (length & one);
        }
        // As in `Verdict::endless`.
        let is_doubtful = !rules.max_battles.exceeds(battles + battles);
        let endless =
            V::select(is_doubtful, bare(Ending::Unsettled), bare(Ending::Endless) | length);
        V::select(self.holds(0) & self.holds(1), endless, ended)
    }
}
