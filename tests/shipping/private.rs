//! What stays with the author.

use std::fs;

use kineo::Picture;

use crate::command::Folder;
use crate::fixtures::png;
use crate::{assert_ships_none_of, games, names, shipped};

#[test]
fn check_lists_what_is_of_no_known_kind_apart_from_what_is_not_shipped() {
    let game = Folder::new(&[]);
    games::copy("private-files", &game.path(""));
    games::add_dot_file(&game.path(""));
    assert_eq!(names(&game.path("")), ["assets/game.tiled-project", "assets/pack-invoice.txt", "sprites/dot.png"]);
    for command in ["check", "check .", "check sprites assets/"] {
        let outcome = game.ok(command);
        let (unknown, left_out) = outcome.stderr.split_once("\nnote: these are not shipped").unwrap();
        assert_eq!(Vec::from_iter(unknown.lines().skip(1)), ["  assets/pack-invoice.txt"]);
        assert!([".env", "hero.psd", "backups", "tiled-session"].iter().all(|name| left_out.contains(name)));
    }
    assert!(!game.ok("check sprites/dot.png").stderr.contains("invoice"));
}

#[test]
#[cfg(unix)]
fn json_that_is_not_art_is_of_no_known_kind() {
    let game = Folder::new(&[]);
    for folder in ["assets", "pack"] {
        game.write(&format!("{folder}/token.json"), r#"{ "token": "abc" }"#);
        game.write(&format!("{folder}/a.png"), png("a"));
        game.write(&format!("{folder}/a.json"), r#"{ "grid": { "width": 1, "height": 1 } }"#);
        game.write(&format!("{folder}/b.settings.json"), "{}");
    }
    std::os::unix::fs::symlink("../pack", game.path("assets/pack")).unwrap();
    let said = game.ok("check").stderr;
    let listed = Vec::from_iter(said.lines().filter_map(|line| line.strip_prefix("  assets/")));
    assert!(
        matches!(listed[..], ["token.json", linked] if linked.starts_with("pack/token.json: of no known")),
        "{said}"
    );
    let behind_link = names(&game.path("")).into_iter().filter(|name| name.starts_with("assets/pack"));
    assert_eq!(Vec::from_iter(behind_link), ["assets/pack/a.json", "assets/pack/a.png", "assets/pack/b.settings.json"]);
}

#[test]
fn backups_sessions_and_source_art_of_every_common_kind_stay_behind() {
    let private = "a.tmx~|#a.tmx#|~$notes.docx|a.tmx.bak|a.BAK2|a.bak.png|a.backup.ldtk|a.tmx.orig|a.tmx.swp|a.png.tmp|\
        a.tmx.Xy12Ab|a.tmx.1|a.tmx_old|a.png.old|a.tmx.autosave|a.kra-autosave.kra|a.blend1|a.png.crdownload|\
        a (Jo's conflicted copy 2026-01-01).tmx|a.sync-conflict-20260101-ABC.png|world/backups/a.ldtk|Backup/a.png|\
        world_backups/a.ldtk|autosave/a.tmx|.git/config|.DS_Store|__MACOSX/a.png|Thumbs.db|desktop.ini|\
        a.tiled-session|a.tps|a.png.import|a.png.meta|a.PSD|a.xcf|a.kra|a.clip|a.procreate|a.pxo|a.pyxel|a.aup3|\
        song.logicx/a.wav";
    let game = Folder::new(&[("assets/kept.png", b"")]);
    for name in private.split('|') {
        game.write(&format!("assets/{name}"), "");
    }
    assert_eq!(names(&game.path("")), ["assets/kept.png"]);
}

#[test]
fn art_whose_name_only_resembles_a_backup_is_shipped() {
    let art = "autosave/1.png hero.aseprite hero/call_backup/1.png icon_autosave.png old/man.png old_man.png save.png \
        temp.json tree.old.png";
    let art = Vec::from_iter(art.split(' ').map(|name| format!("sprites/{name}")));
    let game = Folder::new(&Vec::from_iter(art.iter().map(|name| (name.as_str(), &b""[..]))));
    assert_eq!(names(&game.path("")), art);
}

#[test]
#[cfg(unix)]
fn a_link_out_of_the_folders_ships_art_and_nothing_else() {
    let game = Folder::new(&[("pack/a.png", b""), ("pack/invoice.txt", b""), (".env", b""), ("assets/b.txt", b"")]);
    let links = [("../pack", "pack"), ("../pack/invoice.txt", "c.txt"), ("../.env", "d.json"), ("b.txt", "e.txt")];
    // The last is how Emacs locks a file.
    for (target, link) in links.into_iter().chain([("jo@host.42", ".#a.tmx")]) {
        std::os::unix::fs::symlink(target, game.path("assets").join(link)).unwrap();
    }
    assert_eq!(names(&game.path("")), ["assets/b.txt", "assets/e.txt", "assets/pack/a.png"]);
}

#[test]
#[cfg(unix)]
fn a_loop_of_links_is_refused() {
    let game = Folder::new(&[("assets/c/d", b"")]);
    std::os::unix::fs::symlink("..", game.path("assets/c/up")).unwrap();
    let refusal = kineo::tools::Shipment::of(&game.path("")).unwrap_err();
    assert!(refusal.cause.contains("leads back") && refusal.path.ends_with("assets/c/up"), "{refusal:?}");
}

#[test]
fn the_editors_paths_and_commands_are_taken_out_of_shipped_files() {
    let game = Folder::new(&[
        ("sprites/a.json", br#"{"$schema": "/home/jo/s.json", "meta": {"image": "C:\\Users\\jo\\a.png"}}"#),
        ("sprites/a.png", b""),
        ("assets/a.tmj", br#"{"editorsettings": {"export": {"target": "/home/jo/a.lua"}}, "image": "../../jo/gone.png"}"#),
        ("assets/a.tmx", br#"<map><property name="notes" type="file" value="/home/jo/notes.docx"/></map>"#),
        ("assets/a.tiled-project", br#"{"folders": ["/home/jo"], "commands": [{"command": "scp jo@host"}]}"#),
        ("assets/a.ldtk", br#"{"customCommands": [{"command": "/home/jo/go.sh"}], "backupRelPath": "../jo", "levels": [
            {"__type": "FilePath", "__value": "../../jo/a.txt", "realEditorValues": [{"params": ["../../jo/a.txt"]}]}]}"#),
    ]);
    assert_ships_none_of(&game.path(""), &["jo"]);
}

#[test]
fn a_games_own_data_is_shipped_as_it_is_and_brings_no_secret_with_it() {
    let data = br#"{"source": "../keys.txt", "image": "../.env", "template": "/say hi", "text": "C:\\Users\\jo\\a.png",
        "more": [{"source": ".."}, {"source": "../receipts"}, {"source": "../receipts/a.png"}, {"image": "ui/b.png"}, {"image": "https://example.org/b.png"}]}"#;
    let game = Folder::new(&[("assets/a.json", data), ("assets/b.png", b""), ("keys.txt", b"key"), (".env", b"{}")]);
    game.write("receipts/a.png", "");
    assert_eq!(shipped(&game.path("")), [("assets/a.json".into(), data.into()), ("assets/b.png".into(), Vec::new())]);
}

#[test]
fn a_png_loses_its_authors_paths_and_keeps_its_pixels_and_credits() {
    let chunk = |text: &str| {
        let body = format!("tEXt{text}").into_bytes();
        [&(text.len() as u32).to_be_bytes()[..], &body, &crc32fast::hash(&body).to_be_bytes()].concat()
    };
    let plain = png("ab cd");
    let (start, end) = plain.split_at(plain.len() - 12);
    let credit = chunk("Author\0Jo");
    let game = Folder::new(&[("sprites/a.png", &[start, &chunk("URI\0file:///home/jo/a.psd"), &credit, end].concat())]);
    let (_, bytes) = shipped(&game.path("")).remove(0);
    assert_eq!(bytes, [start, &credit, end].concat());
    fs::write(game.path("b.png"), bytes).unwrap();
    assert!(Picture::load(game.path("b.png")).unwrap() == game.picture("sprites/a.png"));
}
