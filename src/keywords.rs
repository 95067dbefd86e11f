/// Defines an enum whose variants are read from and written as fixed words.
macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident, $what:literal: $($variant:ident = $word:literal),+ $(,)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum $name { $($variant),+ }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant),+];
            pub const WORDS: &[&str] = &[$($word),+];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad($name::WORDS[*self as usize])
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> $crate::error::Result<$name> {
                let word = text.trim().replace('_', "-");
                let place = $name::WORDS.iter().position(|it| it.eq_ignore_ascii_case(&word));
                let unknown = || $crate::error::unknown_name($what, text.trim(), $name::WORDS);
                place.map(|it| $name::ALL[it]).ok_or_else(unknown)
            }
        }
    };
}
pub(crate) use keywords;
