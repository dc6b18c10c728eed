//! Which modules may import which, read from the source. Test code may import anything.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// A module's path from the crate's root.
type Module = Vec<String>;
type Imports = BTreeSet<(Module, Module)>;

/// A module may import from its own layer and from later ones.
const LAYERS: [&[&str]; 7] = [
    &["server"],
    &["sysop"],
    &["doors", "accounts"],
    &["arena", "cave", "mud"],
    &["door"],
    &["term", "line", "store", "dropfile", "config"],
    &["sys"],
];

/// The layer of any module that is not listed.
const GAMES: usize = 3;

fn imports() -> Imports {
    let mut found = Imports::new();
    read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut found);
    found
}

fn read_folder(folder: &Path, parent: &[String], found: &mut Imports) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        if name.ends_with("tests") || ["reference", "example", "bin", "lib"].contains(&name) {
            continue;
        }
        let module = if name == "mod" { parent.to_vec() } else { [parent, &[name.into()]].concat() };
        if path.is_dir() {
            read_folder(&path, &module, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let named = modules_named(&fs::read_to_string(&path).unwrap(), &module);
            found.extend(named.into_iter().map(|target| (module.clone(), target)));
        }
    }
}

/// Where each path in the source that starts with `crate` or `super` leads.
fn modules_named(source: &str, here: &[String]) -> Vec<Module> {
    let product = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: Vec<_> = product.lines().map(|line| line.split("//").next().unwrap()).collect();
    let spaced = ["::", "{", "}", ",", ";", "(", ")", "<", ">", "&", "["]
        .iter()
        .fold(code.join(" "), |code, mark| code.replace(mark, &format!(" {mark} ")));
    let mut tokens = spaced.split_whitespace().peekable();
    let mut named = Vec::new();
    while let Some(&token) = tokens.peek() {
        if ["crate", "super"].contains(&token) {
            follow(&mut tokens, here.to_vec(), &mut named);
        } else {
            tokens.next();
        }
    }
    named
}

/// Takes one path, or one group of them in braces, that goes on from `module`.
fn follow<'a>(
    tokens: &mut std::iter::Peekable<impl Iterator<Item = &'a str>>,
    mut module: Module,
    named: &mut Vec<Module>,
) {
    match tokens.next().unwrap() {
        "{" => {
            while tokens.next_if_eq(&"}").is_none() {
                follow(tokens, module.clone(), named);
                while tokens.next_if(|token| ![",", "}"].contains(token)).is_some() {}
                tokens.next_if_eq(&",");
            }
            return;
        }
        "crate" => module.clear(),
        "super" => drop(module.pop()),
        name => module.push(name.into()),
    }
    if tokens.next_if_eq(&"::").is_some() {
        follow(tokens, module, named);
    } else if !module.is_empty() {
        named.push(module);
    }
}

/// The imports between the children of `folder`, by their names.
fn among<'a>(imports: &'a Imports, folder: &[&str]) -> BTreeSet<(&'a str, &'a str)> {
    let child = |module: &'a Module| module.get(folder.len()).filter(|_| module[..folder.len()] == *folder);
    let pairs = imports.iter().filter_map(|(from, to)| Some((child(from)?.as_str(), child(to)?.as_str())));
    pairs.filter(|(from, to)| from != to).collect()
}

/// What is left when every module that imports nothing, or that nothing imports, has been taken away in turn.
fn circles<'a>(mut imports: BTreeSet<(&'a str, &'a str)>) -> BTreeSet<(&'a str, &'a str)> {
    loop {
        let before = imports.clone();
        imports
            .retain(|(from, to)| before.iter().any(|next| next.0 == *to) && before.iter().any(|last| last.1 == *from));
        if imports == before {
            return imports;
        }
    }
}

#[test]
fn imports_point_down_the_layers_and_no_game_imports_another() {
    let imports = imports();
    let top = among(&imports, &[]);
    assert!(top.contains(&("arena", "store")));
    let layer = |name| LAYERS.iter().position(|layer| layer.contains(&name)).unwrap_or(GAMES);
    for &(from, to) in &top {
        let is_between_games = layer(from) == GAMES && layer(to) == GAMES;
        assert!(layer(from) <= layer(to) && !is_between_games, "{from} imports {to}");
    }
    assert_eq!(circles(top), BTreeSet::new());
}

#[test]
fn the_arenas_parts_import_in_no_circle() {
    let imports = imports();
    for (folder, known) in [(&["arena"][..], ("rules", "world")), (&["arena", "ui"], ("screens", "widgets"))] {
        let mut parts = among(&imports, folder);
        assert_eq!(circles(parts.clone()), BTreeSet::new(), "in {}", folder.join("/"));
        parts.insert((known.1, known.0));
        assert!(circles(parts).contains(&known), "a circle would go unseen");
    }
}
