//! Has clap list and parse the flags of every game, from the library's definition of them.

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, value_parser};
use kineo::tools::{Flag, Flags};

/// `None` if the command line has none of those flags.
#[derive(Default)]
pub struct GameFlags(pub Option<Flags>);

impl clap::Args for GameFlags {
    fn augment_args(command: Command) -> Command {
        command.args(Flag::ALL.iter().map(|flag| {
            let arg = Arg::new(flag.name).long(flag.name).help(flag.help);
            match flag.value_name {
                Some(value_name) => arg.value_name(value_name).value_parser(value_parser!(std::ffi::OsString)),
                None => arg.action(ArgAction::SetTrue),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for GameFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self::default();
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for flag in Flag::ALL.iter().filter(|flag| matches.value_source(flag.name) == Some(ValueSource::CommandLine)) {
            let value = matches.get_raw(flag.name).and_then(|mut values| values.next()).unwrap_or_default();
            let outcome = self.0.get_or_insert_default().set(flag, value);
            outcome.map_err(|problem| clap::Error::raw(ErrorKind::ValueValidation, problem.summary()))?;
        }
        Ok(())
    }
}
