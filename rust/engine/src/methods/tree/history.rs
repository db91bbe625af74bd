//! A game of two seats from its deal on, kept so that any earlier position can be read or resumed.
//!
//! Each seat's cards are one list that only grows: a battle reads both lists at its own number, and
//! appends to the taker's. So going back to a branch copies nothing.

/// The most battles that are played in one [`Window`].
pub const STRETCH: usize = 96;
/// Any place that fits a byte has room for a pair.
const WINDOW: usize = 258;
/// In a mark: the battle before was one in which a sorted pickup saw an upset.
pub const UPSET: u8 = 0x80;

pub struct History {
    cards: usize,
    lists: [Vec<u8>; 2],
    /// A *mark* for each number of battles played: how many cards seat 0 holds, and perhaps
    /// [`UPSET`].
    pub marks: Vec<u8>,
}

/// The lists and marks from some battle on.
pub struct Window<'a> {
    pub lists: [&'a mut [u8; WINDOW]; 2],
    pub marks: &'a mut [u8; WINDOW],
}

impl History {
    pub fn new(cards: usize) -> Self {
        let empty = vec![0; 4 * WINDOW];
        Self { cards, lists: [empty.clone(), empty.clone()], marks: empty }
    }

    /// Each card is named by its place in the deal.
    pub fn deal(&mut self, [first, second]: [usize; 2]) {
        for (list, places) in self.lists.iter_mut().zip([0..first, first..first + second]) {
            list.iter_mut().zip(places).for_each(|(card, place)| *card = place as u8);
        }
        self.marks[0] = first as u8;
    }

    #[inline(always)]
    pub fn window(&mut self, battles: usize) -> Window<'_> {
        #[inline(always)]
        fn from(list: &mut [u8], start: usize) -> &mut [u8; WINDOW] {
            list[start..].first_chunk_mut().expect("the history has room")
        }
        if self.marks.len() < battles + WINDOW {
            self.grow();
        }
        let [first, second] = &mut self.lists;
        Window {
            lists: [from(first, battles), from(second, battles)],
            marks: from(&mut self.marks, battles),
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.lists
            .iter_mut()
            .chain([&mut self.marks])
            .for_each(|list| list.resize(2 * list.len(), 0));
    }

    #[inline(always)]
    pub fn held(&self, battles: usize) -> usize {
        usize::from(self.marks[battles] & !UPSET)
    }

    /// Who took the last of these battles, or seat 0 if there was none.
    #[inline(always)]
    pub fn taker(&self, battles: usize) -> usize {
        usize::from(battles > 0 && self.held(battles) < self.held(battles - 1))
    }

    #[inline(always)]
    pub fn tops(&self, battles: usize) -> [usize; 2] {
        [self.lists[0][battles].into(), self.lists[1][battles].into()]
    }

    pub fn piles(&self, battles: usize) -> [&[u8]; 2] {
        let held = self.held(battles);
        [&self.lists[0][battles..][..held], &self.lists[1][battles..][..self.cards - held]]
    }

    /// Seat 0's pile, and from place 32 seat 1's.
    #[inline(always)]
    pub fn places(&self, battles: usize) -> [u8; 64] {
        let mut cards = [0; 64];
        cards[..32].copy_from_slice(&self.lists[0][battles..][..32]);
        cards[32..].copy_from_slice(&self.lists[1][battles..][..32]);
        cards
    }
}
