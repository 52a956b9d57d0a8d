//! Bodies that are replaced by others, or change their size.

use super::Body;
use crate::world::GameObject2D;

impl GameObject2D {
    /// Gives it another body, or none.
    pub fn set_body(&mut self, body: Option<Body>) {
        let extras = self.extras();
        (extras.body, extras.coasting) = (body, None);
    }
}
