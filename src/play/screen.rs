//! Taking over the terminal, and giving it back as it was whatever happens.

use super::keyboard;
use crate::picture::scene::Scene;
use crate::picture::terminal::{self, Look};
use crate::system::interrupt;
use crossterm::terminal::{self as tty, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use unicode_width::UnicodeWidthStr;

/// A panic aborts without dropping anything, so its hook must know what to undo.
static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);

pub struct Screen {
    /// How many lines the last frame took, when drawing in place.
    drawn: u16,
    _guard: interrupt::Guard,
}

/// What one frame shows round the board.
pub struct Frame<'a> {
    pub places: &'a [usize],
    pub selected: Option<usize>,
    pub above: &'a str,
    /// Shown to the right of the board where there is room.
    pub beside: &'a str,
    /// The first line is always shown, and the rest where there is room.
    pub below: &'a [String],
}

impl Screen {
    /// Draws below the prompt, and leaves the last frame there.
    pub fn in_place() -> io::Result<Screen> {
        let guard = interrupt::Guard::new();
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        execute!(io::stdout(), cursor::Hide, tty::DisableLineWrap)?;
        Ok(Screen {
            drawn: 0,
            _guard: guard,
        })
    }

    /// From now on keys come as they are pressed, and are not shown.
    pub fn take_keyboard(&self) -> io::Result<()> {
        tty::enable_raw_mode()?;
        keyboard::listen();
        Ok(())
    }

    /// Takes the whole window, and the keyboard.
    pub fn full() -> io::Result<Screen> {
        let screen = Screen::in_place()?;
        IS_FULL_SCREEN.store(true, Relaxed);
        screen.take_keyboard()?;
        execute!(io::stdout(), tty::EnterAlternateScreen)?;
        Ok(screen)
    }

    pub fn show(&mut self, scene: &Scene, frame: &Frame) -> io::Result<()> {
        let (columns, rows) = tty::size()
            .ok()
            .filter(|&(columns, rows)| columns > 0 && rows > 0)
            .unwrap_or((80, 24));
        let has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        // The last row is left for the cursor, so that nothing scrolls.
        let lines = compose(
            scene,
            frame,
            (columns.into(), usize::from(rows) - 1),
            has_colour,
        );
        let mut out = Vec::new();
        match (IS_FULL_SCREEN.load(Relaxed), self.drawn) {
            (true, _) => queue!(out, cursor::MoveTo(0, 0))?,
            (false, 0) => {}
            (false, drawn) => queue!(out, cursor::MoveToPreviousLine(drawn))?,
        }
        for line in &lines {
            queue!(out, Clear(ClearType::CurrentLine))?;
            write!(out, "{line}\r\n")?;
        }
        queue!(out, Clear(ClearType::FromCursorDown))?;
        self.drawn = lines.len() as u16;
        io::stdout()
            .write_all(&out)
            .and_then(|()| io::stdout().flush())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if IS_FULL_SCREEN.swap(false, Relaxed) {
        let _ = execute!(io::stdout(), tty::LeaveAlternateScreen);
    }
    let _ = tty::disable_raw_mode();
    let _ = execute!(io::stdout(), tty::EnableLineWrap, cursor::Show);
}

/// The lines of a frame, for a window of so many columns and rows.
pub(super) fn compose(
    scene: &Scene,
    frame: &Frame,
    (columns, rows): (usize, usize),
    has_colour: bool,
) -> Vec<String> {
    let draw = |text_rows: usize| {
        let look = Look {
            room: (columns, rows.saturating_sub(text_rows)),
            has_colour,
            selected: frame.selected,
        };
        terminal::draw(scene, frame.places, &look)
    };
    let mut lines = vec![frame.above.to_string()];
    match draw(1 + frame.below.len()).or_else(|| draw(2)) {
        None => {
            lines = vec![
                "The window is too small.".into(),
                "Enlarge it, or quit.".into(),
            ]
        }
        Some(mut board) => {
            let fits = frame
                .beside
                .lines()
                .all(|line| board.width + 3 + line.width() <= columns);
            if fits && frame.beside.lines().count() <= board.lines.len() {
                for (line, note) in board.lines.iter_mut().zip(frame.beside.lines()) {
                    *line += &format!("   {note}");
                }
            }
            lines.append(&mut board.lines);
        }
    }
    lines.extend_from_slice(frame.below);
    lines.truncate(rows.max(1));
    lines
}
