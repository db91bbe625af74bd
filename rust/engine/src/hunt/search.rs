//! What the scheduler needs of any search.

use std::ops::Range;

use super::findings::Findings;
use super::question::Question;
use crate::error::Result;
use crate::stop::StopCheck;

/// One thread's way to do the task with this number. Even a task that is stopped reports what it found.
pub type DoTask<'a> = Box<dyn FnMut(u64, &mut Findings, &mut StopCheck) -> Result<()> + 'a>;

/// A search works in *waves* of numbered tasks. A task reads only the search and the findings of
/// earlier waves, so it finds the same wherever and whenever it runs.
///
/// A search is plain data, which is saved in checkpoints and sent to workers.
pub trait Search {
    /// This search's share of the work, beside the other searches that are not shuffles.
    fn share(&self) -> u64 {
        1
    }

    fn has_work(&self, question: &Question, known: &Findings) -> bool;

    /// Plans the next wave, for about `allowed` work at most.
    fn plan(&mut self, _: &Question, _known: &mut Findings, _allowed: u64) {}

    /// The tasks of the planned wave.
    fn tasks(&self, question: &Question) -> Range<u64>;

    fn worker<'a>(&'a self, question: &'a Question, known: &'a Findings) -> Result<DoTask<'a>>;

    /// Adds what a wave `found` to what is `known`. The wave's tasks before `reached` are done, and only
    /// a wave of shuffles can have others.
    fn finish(&mut self, question: &Question, known: &mut Findings, found: Findings, reached: u64);

    /// Says what the search has covered in vain.
    fn describe(&self, _: &Question, _: &mut Covered) {}

    /// Whether a search from a file or another process can go on with this question.
    fn fits(&self, question: &Question) -> bool;
}

/// What a hunt that built no endless deal has covered.
#[derive(Default)]
pub struct Covered {
    pub phrases: Vec<String>,
    /// The length up to which every search of words so far has listed all of its words.
    pub word_layers: Option<usize>,
}

/// As in "1 word" and "1,024 words".
pub fn counted(count: u64, noun: &str) -> String {
    let mut digits = count.to_string();
    (1..digits.len()).rev().skip(2).step_by(3).for_each(|place| digits.insert(place, ','));
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}
