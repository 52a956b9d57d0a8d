//! Ladders made of bodies. As with tiles, only the top of the highest piece bears weight.

use super::movement::Stepper;
use super::solids::Solid;
use crate::geometry::Rect;

impl Stepper<'_> {
    pub fn join_ladders(&mut self) {
        let solids = &self.work.solids;
        for &Solid { index, .. } in &solids.list {
            let ladder = |index: usize| {
                let object = &self.objects.entries()[index];
                object.body().filter(|body| body.is_ladder()).map(|body| body.rect().moved(object.position))
            };
            let mut is_continued = false;
            if let Some(piece) = ladder(index) {
                let above = Rect::new(piece.center().x - 0.25, piece.y - 1.0, 0.5, 0.5);
                solids.broad.query(above, |other| {
                    is_continued |= ladder(solids.list[other as usize].index).is_some_and(|it| it.overlaps(&above));
                });
            }
            self.objects.entry_mut(index).body_mut().into_iter().for_each(|body| body.is_continued = is_continued);
        }
    }
}
