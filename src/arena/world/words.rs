//! Articles and capitals for the names of things.

/// "a dagger", "an iron key", "the Founder".
pub fn indefinite(name: &str) -> String {
    if name.starts_with("the ") {
        return name.to_owned();
    }
    format!("{} {name}", if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

pub fn definite(name: &str) -> String {
    format!("the {}", name.strip_prefix("the ").unwrap_or(name))
}

pub fn capitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
