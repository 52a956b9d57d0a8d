//! `kineo completions`: a script that teaches a shell the commands and their flags.

use clap_complete::Shell;

use crate::console;

#[derive(clap::Args)]
#[command(after_help = "\
To load it in each new shell:
  bash        add `source <(kineo completions bash)` to ~/.bashrc
  zsh         add `source <(kineo completions zsh)` to ~/.zshrc, after `compinit`
  fish        run `kineo completions fish > ~/.config/fish/completions/kineo.fish`
  elvish      add `eval (kineo completions elvish | slurp)` to rc.elv
  powershell  add `kineo completions powershell | Out-String | Invoke-Expression` to $PROFILE")]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> kineo::Result {
    // clap_complete panics if it writes to a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "kineo", &mut script);
    console::print(String::from_utf8_lossy(&script).trim_end())
}
