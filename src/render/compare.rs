//! Compares a picture with a stored one, for a game's screenshot tests.

use std::fs;
use std::path::Path;

use crate::base::color::Color;
use crate::base::error::{Diagnostic, Result};
use crate::base::picture::Picture;

const ACCEPT: &str = "KINEO_ACCEPT";
const MARK: Color = Color::hex(0xff00ff);

impl Picture {
    /// Fails unless it equals the PNG at `path`, pixel for pixel.
    ///
    /// On failure it writes two files beside that one: itself as `NAME.new.png`, and `NAME.diff.png` with the
    /// differences in magenta. To accept a change, or to store a first picture, run the test with the environment
    /// variable `KINEO_ACCEPT=1`.
    pub fn compare_with(&self, path: impl AsRef<Path>) -> Result {
        self.compare(path.as_ref(), std::env::var_os(ACCEPT).is_some_and(|value| !value.is_empty() && value != "0"))
    }

    fn compare(&self, path: &Path, accepts: bool) -> Result {
        let new = path.with_extension("new.png");
        let diff = path.with_extension("diff.png");
        // The files from an earlier failure would mislead.
        _ = fs::remove_file(&new);
        _ = fs::remove_file(&diff);
        let stored = Self::load(path);
        let message = match stored {
            Ok(stored) if stored.size() == self.size() && self.differences(&stored).next().is_none() => return Ok(()),
            _ if accepts => return self.save(path),
            Err(_) if !path.exists() => "there is no stored picture yet".into(),
            Err(error) => return Err(error),
            Ok(stored) if stored.size() != self.size() => {
                let (here, there) = (self.size(), stored.size());
                format!("the picture is {}×{}, and the stored one {}×{}", here.x, here.y, there.x, there.y)
            }
            Ok(stored) => {
                let mut marked = Self::from_fn(self.width(), self.height(), |x, y| faded(stored.pixel(x, y)));
                for index in self.differences(&stored) {
                    marked.pixels_mut()[index] = MARK;
                }
                marked.save(&diff)?;
                let count = self.differences(&stored).count();
                let first = self.differences(&stored).next().unwrap_or(0);
                let (x, y) = (first % self.width() as usize, first / self.width() as usize);
                format!("the picture differs in {count} of its pixels, first at ({x}, {y}); see {}", diff.display())
            }
        };
        self.save(&new)?;
        let help = format!("if {} is right, run the test again with `{ACCEPT}=1`", new.display());
        Err(Diagnostic::error(message).in_file(path).with_help(help).into())
    }

    /// The indexes of the pixels that differ. Clear ones are equal, whatever colour an optimiser has left in them.
    fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> {
        let pairs = self.pixels().iter().zip(other.pixels()).enumerate();
        pairs.filter(|(_, (a, b))| a != b && (a.a, b.a) != (0, 0)).map(|(index, _)| index)
    }
}

fn faded(Color { r, g, b, .. }: Color) -> Color {
    let grey = ((u32::from(r) + u32::from(g) + u32::from(b)) / 6) as u8;
    Color::rgba(grey, grey, grey, 255)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_fails_with_its_place_and_a_picture_of_it_until_it_is_accepted() {
        let folder = tempfile::tempdir().unwrap();
        let [path, new, diff] = ["a.png", "a.new.png", "a.diff.png"].map(|name| folder.path().join(name));
        let old = Picture::filled(4, 3, Color::WHITE);
        let changed = Picture::from_fn(4, 3, |x, y| if (x, y) == (2, 1) { Color::BLACK } else { Color::WHITE });
        let failure = |picture: &Picture| picture.compare(&path, false).unwrap_err().to_string();

        assert!(failure(&old).contains("no stored picture") && !path.exists());
        old.compare(&path, true).and(old.compare(&path, false)).unwrap();
        assert!(failure(&Picture::filled(4, 4, Color::WHITE)).contains("is 4×4, and the stored one 4×3"));
        assert!(failure(&changed).contains("differs in 1 of its pixels, first at (2, 1)"));
        let marked = Picture::load(&diff).unwrap();
        assert_eq!(
            (marked.pixel(2, 1), marked.pixel(1, 1).r, Picture::load(&new).unwrap()),
            (MARK, 127, changed.clone())
        );
        changed.compare(&path, true).unwrap();
        assert_eq!((Picture::load(&path).unwrap(), new.exists(), diff.exists()), (changed, false, false));
    }
}
