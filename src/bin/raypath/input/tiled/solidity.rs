//! Which parts of a map are solid. Tiled has no word for it, so this follows what games commonly do.

use anyhow::{Result, ensure};
use std::cell::Cell;
use tiled::{Layer, Properties, PropertyValue};

const PROPERTIES: [&str; 4] = ["solid", "collides", "collision", "collidable"];
/// Parts of the words in a solid layer's name. A space stands for the word's end.
const STEMS: [&str; 6] = ["colli", "solid", "wall ", "walls ", "obstacle", "block"];
const NEGATIONS: [&str; 5] = ["no", "non", "not", "un", "without"];

pub struct Rules<'a> {
    /// What the user has named, each with whether anything has answered to it.
    names: Vec<(&'a str, Cell<bool>)>,
}

impl<'a> Rules<'a> {
    pub fn new(names: &'a [String]) -> Rules<'a> {
        Rules { names: names.iter().map(|name| (name.as_str(), Cell::new(false))).collect() }
    }

    pub fn has_names(&self) -> bool {
        !self.names.is_empty()
    }

    fn is_named(&self, name: &str) -> bool {
        let matches = self.names.iter().filter(|(wanted, _)| !name.is_empty() && wanted.to_lowercase() == name.to_lowercase());
        matches.map(|(_, is_used)| is_used.set(true)).count() > 0
    }

    /// What an object or a tile says of itself, if anything.
    pub fn verdict(&self, class: &str, properties: &Properties) -> Option<bool> {
        let is_named = self.is_named(class);
        let known = properties.iter().filter(|(key, _)| PROPERTIES.iter().any(|known| key.eq_ignore_ascii_case(known)));
        let stated = known.filter_map(|(_, value)| match value {
            PropertyValue::BoolValue(is_solid) => Some(*is_solid),
            PropertyValue::IntValue(number) => Some(*number != 0),
            // Before Tiled had types, every property was a string.
            PropertyValue::StringValue(text) => match text.trim().to_lowercase().as_str() {
                "1" | "true" | "yes" => Some(true),
                "0" | "false" | "no" => Some(false),
                _ => None,
            },
            _ => None,
        });
        stated.max().or(is_named.then_some(true))
    }

    pub fn verdict_on_layer(&self, layer: &Layer) -> Option<bool> {
        let stated = self.verdict(&layer.user_type, &layer.properties);
        self.is_named(&layer.name).then_some(true).or(stated)
    }

    /// What a layer's name suggests, if the user has named none.
    pub fn guess_at_layer(&self, layer: &Layer) -> Option<bool> {
        let words = spaced_words(&layer.name);
        let places = STEMS.iter().filter_map(|stem| words.find(stem)).filter(|_| !self.has_names());
        places.map(|place| words[..place].split_whitespace().last().is_none_or(|before| !NEGATIONS.contains(&before))).min()
    }

    /// A misspelt name would otherwise give an empty level.
    pub fn check_all_used<'b>(&self, layer_names: impl Iterator<Item = &'b str>) -> Result<()> {
        let (unused, layer_names) = (self.names.iter().find(|(_, is_used)| !is_used.get()), layer_names.collect::<Vec<_>>());
        let name = unused.map(|(name, _)| *name);
        ensure!(name.is_none(), "no layer or class is called {:?}; the layers are {layer_names:?}", name.unwrap_or_default());
        Ok(())
    }
}

/// The words of a name such as "NoCollision_2" in lower case, each followed by a space.
fn spaced_words(name: &str) -> String {
    let (mut words, mut before) = (String::new(), ' ');
    for letter in name.chars().chain([' ']) {
        if !letter.is_alphabetic() || (letter.is_uppercase() && before.is_lowercase()) {
            words.push(' ');
        }
        words.extend(letter.to_lowercase().filter(|_| letter.is_alphabetic()));
        before = letter;
    }
    words
}
