//! `kineo completions`.

use crate::command::Folder;

#[test]
fn each_shell_is_told_of_the_flags_that_the_library_lists() {
    let folder = Folder::new(&[]);
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert!(folder.ok(&format!("completions {shell}")).stdout.contains("headless"), "{shell}");
    }
    folder.fails("completions csh", 2, "possible values");
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_commands_flags_and_values() {
    let folder = Folder::new(&[]);
    folder.write("kineo.bash", folder.ok("completions bash").stdout);
    // What bash itself does at a Tab after the last word.
    let press_tab = r#"source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _kineo kineo "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}""#;
    for (typed, offered) in [("ins", "inspect"), ("play --headl", "--headless"), ("completions z", "zsh")] {
        let mut bash = std::process::Command::new("bash");
        bash.args(["-c", press_tab]).arg(folder.path("kineo.bash")).arg("kineo").args(typed.split(' '));
        assert_eq!(crate::command::Outcome::of(&mut bash).stdout.trim(), offered);
    }
}
