//! Lines in and lines out.

use std::io::{self, BufRead, Read, Write};

use parlour_engine::is_disruptive;

/// Homes the cursor, and erases the screen and then the scrollback.
const WIPE: &str = "\x1b[H\x1b[2J\x1b[3J";
const LONGEST_LINE: u64 = 4096;

/// Where a game is played.
pub struct Console<'a> {
    /// What the person types.
    pub input: &'a mut dyn BufRead,
    /// What they see.
    pub output: &'a mut dyn Write,
    /// Whether screens are wiped and wait for Enter. A script gets one transcript, and is asked only for its moves.
    pub is_terminal: bool,
}

impl Console<'_> {
    pub(crate) fn new_screen(&mut self) -> io::Result<()> {
        self.output.write_all(if self.is_terminal { WIPE } else { "\n" }.as_bytes())
    }

    /// A control character in a question or a name would move the cursor.
    pub(crate) fn say(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.output, "{}", line.replace(is_disruptive, " ").trim_end())
    }

    /// `None` at the end of the input.
    pub(crate) fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        self.say(prompt)?;
        self.output.write_all(if self.is_terminal { b"> " } else { b"" })?;
        self.output.flush()?;
        let mut line = Vec::new();
        let length = self.input.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
            self.input.skip_until(b'\n')?;
        }
        Ok((length > 0).then(|| String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned()))
    }
}
