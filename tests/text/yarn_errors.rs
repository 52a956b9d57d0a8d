//! What a writer is told about a mistake.

use kineo::prelude::*;
use kineo::{Conversation, Diagnostic};

use crate::conversations::node;
use crate::fixtures::errors;
use crate::world_with;

fn start(script: &str) -> (kineo::Result<Conversation>, World) {
    let mut world = world_with(&[("assets/dialogue/a.yarn", script.as_bytes())]);
    (Conversation::start(&mut world, "Start", Id::WORLD), world)
}

#[test]
fn each_mistake_has_its_line_and_its_cause() {
    let deep = "<<if true>>\n".repeat(100);
    let long = format!("{{{}1}}", "(".repeat(5000));
    for (script, wanted) in [
        (node("Hi\n<<jump Strat>>"), "4:8: there is no node `Strat` (did you mean `Start`?)"),
        (node("<<if visited(\"Nope\")>>\n<<endif>>"), "3:6: there is no node `Nope`"),
        (node("<<if true>>\nHi"), "3:3: this `if` has no `<<endif>>`"),
        (node("<<else>>"), "3:3: this `else` has no `if` or `once`"),
        (node("<<if true>>\n<<else if false>>\n<<endif>>"), "4:8: nothing can follow `else`"),
        (node("<<if $a = 1>>\n<<endif>>"), "3:9: to compare two values, write `==`"),
        (node("Hi <<if 1 => 5>>"), "3:11: write `>=`"),
        (node("<<wait 2s>>"), "3:9: a number has no unit"),
        (node("Hi #portrait: owl"), "put no space after a tag's colon"),
        (node("<<set coins = 1>>"), "3:3: a variable, which starts with `$`, is missing"),
        (node("<<set $a = yes>>"), "3:12: `yes` is not a value"),
        (node("<<set $a = “x”>>"), "3:12: words need straight quotes"),
        (node("<<set $a = 1 +>>"), "a value is missing here"),
        (node("<<shake"), "3:1: this `<<` is not closed"),
        (node("A {$b"), "3:3: this `{` is not closed"),
        (node("{has_key()}"), "3:2: there is no function `has_key`"),
        (node("We are #1 today"), "3:11: words cannot follow a `#tag`"),
        (node("Hi <<jump Start>>"), "3:6: only one `<<if …>>` or `<<once>>` can follow words"),
        (node("[[Go|Start]]"), "3:1: `[[…]]` is from the first version of Yarn"),
        (node("a #line:x\nb #line:x"), "4:1: another line has the tag `#line:x`"),
        (node("->"), "this has no words"),
        (node(&deep), "67:1: options and conditions are over the limit of 64"),
        (node(&long), "this expression is over the limit of 128 parts"),
        (node("a") + &node("b"), "5:8: there is another node `Start`"),
        ("title: Start\n---\nHi\ntitle: Next\n---\n===".into(), "1:8: the node `Start` does not end with a line `===`"),
        ("Owl says hello".into(), "1:1: this is outside the body of any node"),
        ("---\n===".into(), "1:1: this node has no `title:` above it"),
    ] {
        let errors = errors(start(&script).0);
        assert!(
            errors.len() == 1 && errors[0].starts_with("assets/dialogue/a.yarn:") && errors[0].contains(wanted),
            "{errors:?}"
        );
    }
}

#[test]
fn all_mistakes_of_a_file_are_listed_at_once() {
    assert_eq!(errors(start(&node("<<set a>>\nA {\n<<jump Nope>>")).0).len(), 3);
}

#[test]
fn likely_slips_are_warnings() {
    let (_, world) = start(&node("<<set $coins = 1>>\n{$cions} [b]\n<<Jump Start>>\n<<get sword>>\n<<shop>>"));
    let warnings = Vec::from_iter(world.assets().warnings().iter().map(Diagnostic::summary));
    let wanted = [
        "4:1: there is no tag `[b]`",
        "5:3: `Jump` is sent to the game as a command (did you mean `jump`?)",
        "4:3: `$cions` is neither",
    ];
    assert!(
        warnings.len() == 3 && warnings.iter().zip(wanted).all(|(warning, it)| warning.contains(it)),
        "{warnings:?}"
    );
}

#[test]
fn a_node_that_is_not_there_is_named() {
    assert!(
        errors(start(&node("Hi").replace("Start", "Stark")).0)[0]
            .contains("there is no node `Start` (did you mean `Stark`?)")
    );
    assert!(errors(Conversation::start(&mut world_with(&[]), "Start", Id::WORLD))[0].contains("there is no dialogue"));
}

#[test]
fn lines_that_are_valid_but_hardly_meant_are_warnings() {
    for (body, wanted) in [
        ("<<set $coins to \"five\">>", "`$coins` is declared as a number, but is set to words"),
        ("Hi <<if not ($coins > 1 == \"false\")>>", "this compares `true` or `false` with words"),
        ("<<set $coin to 3>>", "did you mean `$coins`?"),
        ("-> Yes\nOwl: Good\n-> No\nOwl: Bad", "so only the one above it is offered"),
        ("You have $coins coins", "write `{$coins}`"),
        ("<set $gems to 3>", "is not a command"),
        ("- > Yes", "is not a choice"),
        ("Hi #potrait:owl", "did you mean `#portrait:`?"),
        ("<<goto Start>>", "did you mean `jump`?"),
        ("Pay $5 {$coins + 1}\n-> Yes\n\nHm\n-> No\n<<set $coins += 1>>", ""),
    ] {
        let (_, world) = start(&node(&format!("<<declare $coins = 0>>\n{body}")));
        let warnings = Vec::from_iter(world.assets().warnings().iter().map(Diagnostic::summary));
        let count = usize::from(!wanted.is_empty());
        assert!(warnings.len() == count && warnings.iter().all(|it| it.contains(wanted)), "{body}: {warnings:?}");
    }
}
