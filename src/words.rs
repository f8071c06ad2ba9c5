//! Enums that are stored, typed and shown as words.

/// An enum whose variants each have a fixed key, used in files and JSON, and a label for people.
pub trait Words: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    fn key(self) -> &'static str;

    fn label(self) -> &'static str;

    /// The variant with this key or label, whatever the letter case, spacing or hyphens.
    fn from_word(word: &str) -> Option<Self> {
        let same = |ours: &str| letters(ours).eq(letters(word));
        let stored = Self::ALL.iter().find(|variant| variant.key() == word);
        stored.or_else(|| Self::ALL.iter().find(|variant| same(variant.key()) || same(variant.label()))).copied()
    }
}

fn letters(word: &str) -> impl Iterator<Item = char> + '_ {
    word.chars().filter(|c| !c.is_whitespace() && !matches!(c, '-' | '_')).flat_map(char::to_lowercase)
}

/// Declares an enum with [`Words`], `Display` (the label) and serde (the key):
/// `words! { pub enum Army { Standing = "standing", "Standing"; … } }`.
macro_rules! words {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $key:literal, $label:literal;)+
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $(#[$meta])*
        $vis enum $name { $($(#[$variant_meta])* $variant),+ }

        impl $crate::words::Words for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn key(self) -> &'static str {
                match self { $(Self::$variant => $key),+ }
            }

            fn label(self) -> &'static str {
                match self { $(Self::$variant => $label),+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::words::Words::label(*self))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.serialize_str($crate::words::Words::key(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                let word = <String as serde::Deserialize>::deserialize(deserializer)?;
                $crate::words::Words::from_word(&word)
                    .ok_or_else(|| serde::de::Error::unknown_variant(&word, &[$($key),+]))
            }
        }
    };
}
pub(crate) use words;
