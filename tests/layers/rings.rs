//! Finds files that import each other in a ring.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::imports::{Imports, Sources, imports_of_crate};
use crate::{read, rust_files};

/// The one ring that is allowed. The world holds the game's behaviours and factories, and hands each of them `&mut World`.
const BEHAVIOR_RING: &[&str] = &[
    "src/world/behaviors/behavior.rs",
    "src/world/behaviors/list.rs",
    "src/world/level/factories.rs",
    "src/world/state.rs",
];

type Ring<'a> = BTreeSet<&'a str>;

/// The strongly connected components that have more than one file.
fn rings(imports: &Imports) -> BTreeSet<Ring<'_>> {
    let reached: Vec<_> = imports.keys().map(|file| (file.as_str(), reached_from(imports, file))).collect();
    let ring_of = |(file, from_file): &(&str, Ring)| -> Ring {
        let both_ways =
            reached.iter().filter(|(other, from_other)| from_file.contains(other) && from_other.contains(file));
        both_ways.map(|&(other, _)| other).collect()
    };
    reached.iter().map(ring_of).filter(|ring| !ring.is_empty()).collect()
}

/// The files that one or more imports lead to.
fn reached_from<'a>(imports: &'a Imports, start: &'a str) -> Ring<'a> {
    let mut reached = BTreeSet::new();
    let mut to_visit = vec![start];
    while let Some(file) = to_visit.pop() {
        to_visit.extend(imports[file].keys().map(String::as_str).filter(|&used| reached.insert(used)));
    }
    reached
}

/// Lists the imports that make up each ring, but for those between two allowed files. It is empty if all is well.
fn report(imports: &Imports, allowed: &[&str]) -> String {
    let mut report = String::new();
    for ring in rings(imports).iter().filter(|ring| ring.iter().any(|file| !allowed.contains(file))) {
        writeln!(report, "a ring of {} files:", ring.len()).unwrap();
        for &file in ring {
            for (used, names) in &imports[file] {
                if ring.contains(&**used) && !(allowed.contains(&file) && allowed.contains(&&**used)) {
                    let names = Vec::from_iter(names.iter().map(String::as_str)).join(", ");
                    writeln!(report, "  {file} -> {used} ({names})").unwrap();
                }
            }
        }
    }
    report
}

/// The imports of the library and of the `kineo` program.
fn real_imports() -> Imports {
    let sources: Sources = rust_files("src").into_iter().map(|path| (path.clone(), read(&path))).collect();
    let mut imports = imports_of_crate(&sources, "src/lib.rs");
    imports.extend(imports_of_crate(&sources, "src/bin/kineo/main.rs"));
    // The macro that `build.rs` compiles is a crate of its own.
    let unread = sources.iter().filter(|(path, text)| !imports.contains_key(*path) && !text.contains("#[proc_macro]"));
    assert_eq!(Vec::from_iter(unread.map(|(path, _)| path)), [""; 0], "no `mod` leads to these files");
    imports
}

#[test]
fn no_files_import_each_other_in_a_ring() {
    let report = report(&real_imports(), BEHAVIOR_RING);
    assert!(report.is_empty(), "\n{report}");
}

#[test]
fn the_files_that_may_be_in_a_ring_are_all_in_the_same_one() {
    let imports = real_imports();
    let ring = rings(&imports).into_iter().find(|ring| ring.contains(BEHAVIOR_RING[0])).unwrap_or_default();
    let outside = Vec::from_iter(BEHAVIOR_RING.iter().filter(|&file| !ring.contains(file)));
    assert!(outside.is_empty(), "take these files out of `BEHAVIOR_RING`: {outside:#?}");
}

/// The imports of a made-up crate, whose root is the first file.
fn made_up(files: &[(&str, &str)]) -> Imports {
    let sources = files.iter().map(|&(path, text)| (path.into(), text.into())).collect();
    imports_of_crate(&sources, files[0].0)
}

/// Whether `a.rs` is in a ring with `b.rs` if it holds this code. `b.rs` uses `a.rs`.
fn makes_a_ring(code: &str) -> bool {
    let imports = made_up(&[
        ("src/lib.rs", "mod a; mod b; pub use b::{B as Renamed, run}; pub mod prelude { pub use crate::b::*; }"),
        ("src/a.rs", &format!("{code}\npub struct A;")),
        ("src/b.rs", "use crate::a::A; pub struct B; pub const fn run() {} define!(FromMacro);"),
    ]);
    !rings(&imports).is_empty()
}

#[test]
fn a_ring_is_found_however_the_import_is_spelt() {
    for code in [
        "use crate::b::B;",
        "use super::{b::{self, B as _},};",
        "use crate::Renamed;",
        "use crate::b::FromMacro;",
        "use crate::b; fn f() { b::run() }",
        "use crate::b::{self as other}; fn f() { other::run() }",
        "use crate::prelude::*; fn f(it: B) {}",
        "pub use crate::b::B; fn f() -> B { B }",
        "fn f<'a>(it: &'a str) { g('\"', super::b::B::new(), '\\'') }",
        "fn f() { for _ in 0..crate::run() {} }",
        "mod inner { fn f() { use super::super::run; } }",
        "#[cfg(test)] mod tests {} use crate::b::B;",
        "#[cfg(not(test))] use crate::b::B;",
    ] {
        assert!(makes_a_ring(code), "{code}");
    }
}

#[test]
fn reexports_comments_strings_and_unit_tests_make_no_ring() {
    for code in [
        "pub use crate::b::B;",
        "pub(crate) use crate::b::run; fn f(it: A) { it.run(); A::run(); A { run: 1 }; }",
        "use crate::prelude::*; struct B; fn f(it: B) {}",
        "/// [`crate::b::B`]\n/* /* */ crate::b::B */",
        r###"const TEXTS: [&str; 2] = ["\" crate::b::B", r#"" crate::b::B"#];"###,
        "#[cfg(test)] mod tests { use crate::b::B; }",
        "#[cfg(all(unix, test))] use crate::b::B;",
    ] {
        assert!(!makes_a_ring(code), "{code}");
    }
}

#[test]
fn a_parent_that_uses_a_child_which_uses_it_is_in_a_ring() {
    let imports = made_up(&[
        ("src/lib.rs", "mod shop;"),
        ("src/shop/mod.rs", "mod pay; mod till; pub use pay::pay; pub struct Shop(till::Till);"),
        ("src/shop/pay.rs", "use super::till::Till; pub fn pay() {}"),
        ("src/shop/till.rs", "pub struct Till(super::Shop);"),
    ]);
    assert_eq!(Vec::from_iter(rings(&imports)), [Ring::from(["src/shop/mod.rs", "src/shop/till.rs"])]);
}

#[test]
fn the_file_for_another_platform_counts_as_its_module() {
    let imports = made_up(&[
        ("src/lib.rs", "#[cfg_attr(web, path = \"web.rs\")] mod disk; mod user;"),
        ("src/disk.rs", "pub fn read() {}"),
        ("src/web.rs", "pub fn read() { super::user::start() }"),
        ("src/user.rs", "pub fn start() { crate::disk::read() }"),
    ]);
    assert_eq!(Vec::from_iter(rings(&imports)), [Ring::from(["src/user.rs", "src/web.rs"])]);
}

#[test]
fn a_file_that_joins_the_allowed_ring_is_reported_with_its_imports() {
    let imports = made_up(&[
        ("src/lib.rs", "mod a; mod b; mod c;"),
        ("src/a.rs", "pub struct A(crate::b::B);"),
        ("src/b.rs", "pub struct B(crate::c::C, crate::c::D);"),
        ("src/c.rs", "pub struct C(crate::a::A); pub struct D;"),
    ]);
    assert_eq!(report(&imports, &["src/a.rs", "src/b.rs", "src/c.rs"]), "");
    assert_eq!(
        report(&imports, &["src/a.rs", "src/b.rs"]),
        "a ring of 3 files:\n  src/b.rs -> src/c.rs (C, D)\n  src/c.rs -> src/a.rs (A)\n"
    );
}
