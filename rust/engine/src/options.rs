//! Enums whose values are chosen by name.

/// Declares options that are spelt in snake case. The first value is the default.
macro_rules! options {
    ($($(#[$doc:meta])* $name:ident { $first:ident $(, $other:ident)* })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name {
            #[default]
            $first,
            $($other),*
        }

        impl $name {
            pub const ALL: &[Self] = &[Self::$first, $(Self::$other),*];
        }
    )+};
}
pub(crate) use options;
