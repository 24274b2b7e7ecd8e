//! How a command ends: its exit code, and the message for an error.

use crate::search::Limit;
use crate::solver::way_out;
use crate::system::output::Output;
use crate::system::{console, interrupt};
use anyhow::Result;
use std::process::ExitCode;

/// In order of precedence: of several results, the greatest decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Yes,
    ProvenNo,
    GaveUp,
    BadInput,
    Interrupted,
}

impl Exit {
    /// The answer to a question of yes or no.
    pub fn of(is_yes: bool) -> Exit {
        if is_yes { Exit::Yes } else { Exit::ProvenNo }
    }

    fn code(self) -> u8 {
        match self {
            Exit::Yes => 0,
            Exit::ProvenNo => 1,
            Exit::BadInput => 2,
            Exit::GaveUp => 3,
            Exit::Interrupted => 130,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> ExitCode {
        exit.code().into()
    }
}

pub fn report_error(error: anyhow::Error) -> Exit {
    if interrupt::has_signal_come() {
        return Exit::Interrupted;
    }
    match error.downcast_ref() {
        Some(Limit::Interrupted) => Exit::Interrupted,
        Some(&limit) => {
            console::note(&format!("gave up: {error:#}; {}", way_out(limit)));
            Exit::GaveUp
        }
        None => {
            console::note(&format!("error: {error:#}"));
            Exit::BadInput
        }
    }
}

/// How a verb's work has ended, if not with an error.
pub struct Ending {
    pub exit: Exit,
    /// Results with no answer among them are not worth an existing file.
    pub has_answer: bool,
}

/// Finishes a verb's output. Work that a signal has cut short shows what it has, but replaces no file.
pub fn wind_up(out: Output, ending: Result<Ending>) -> Result<Exit> {
    let limit = ending.as_ref().err().and_then(|error| error.downcast_ref());
    if limit == Some(&Limit::Interrupted) || interrupt::has_signal_come() {
        out.finish_early()?;
        return Ok(Exit::Interrupted);
    }
    finish(out, ending?)
}

/// Finishes an output as its work ended. A signal that has come since then changes nothing.
pub fn finish(out: Output, ending: Ending) -> Result<Exit> {
    if ending.exit == Exit::Interrupted {
        out.finish_early()?;
    } else if ending.has_answer {
        out.finish()?;
    } else {
        out.finish_unless_replacing()?;
    }
    Ok(ending.exit)
}

/// Writes a whole result to standard output.
pub fn print(write: impl FnOnce(&mut Output) -> std::io::Result<()>) -> Result<Exit> {
    let mut out = Output::to(None);
    write(&mut out)?;
    out.finish()?;
    Ok(Exit::Yes)
}
