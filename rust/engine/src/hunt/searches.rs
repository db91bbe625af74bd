//! The list of searches. A new one is a file that implements [`Search`], and a line in each list here.

use serde::{Deserialize, Serialize};

use super::long::backwards::Backwards;
use super::loops::builder::InWaves;
use super::loops::penalty::joins::Joins;
use super::loops::stacks::Stacks;
use super::loops::words::Words;
use super::question::{Question, Target};
use super::search::Search;
use super::shuffles::Shuffles;

macro_rules! searches {
    ($($name:ident($search:ty),)+) => {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum AnySearch {
            $($name($search),)+
        }

        impl std::ops::Deref for AnySearch {
            type Target = dyn Search;

            fn deref(&self) -> &Self::Target {
                match self { $(Self::$name(search) => search,)+ }
            }
        }

        impl std::ops::DerefMut for AnySearch {
            fn deref_mut(&mut self) -> &mut Self::Target {
                match self { $(Self::$name(search) => search,)+ }
            }
        }
    };
}

searches! {
    Shuffles(Shuffles),
    Backwards(Backwards),
    Words(InWaves<Words>),
    Stacks(InWaves<Stacks>),
    Joins(InWaves<Joins>),
}

impl AnySearch {
    /// The searches that suit a question. The first is the shuffles.
    pub fn all(question: &Question) -> Vec<Self> {
        let mut all = vec![Self::Shuffles(Shuffles::default())];
        if question.target == Target::Longest && question.tricks.is_some() {
            all.push(Self::Backwards(Backwards::default()));
        }
        if let Some(workshop) = &question.workshop {
            all.extend(Words::all(workshop).map(|words| Self::Words(words.into())));
            all.extend(Stacks::new(workshop).map(|stacks| Self::Stacks(stacks.into())));
            all.extend(Joins::new(workshop).map(|joins| Self::Joins(joins.into())));
        }
        all
    }
}
