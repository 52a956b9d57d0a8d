//! Objects that show a cloth or water.

use super::GameObject2D;
use crate::base::color::Color;
use crate::world::body::Body;
use crate::world::visual::{Cloth, Use, Visual, Water};

impl GameObject2D {
    /// An object that shows a rope, a bridge, a cape or a flag, in its tint. That of a bridge has a one-way body.
    pub fn cloth(cloth: Cloth) -> Self {
        let body = (cloth.usage == Use::StandOn).then(Body::deck);
        let mut object = Self::showing(Visual::Cloth(Box::new(cloth)));
        object.set_body(body);
        object
    }

    /// Its cloth, if it shows one.
    pub fn as_cloth(&self) -> Option<&Cloth> {
        if let Visual::Cloth(cloth) = self.visual()? { Some(cloth) } else { None }
    }

    /// The same, to pin, cut or change.
    pub fn as_cloth_mut(&mut self) -> Option<&mut Cloth> {
        if let Visual::Cloth(cloth) = self.visual_mut()? { Some(cloth) } else { None }
    }

    /// Takes its cloth out, so that a step can change that while it reads the other objects.
    pub(in crate::world) fn take_cloth(&mut self) -> Option<Box<Cloth>> {
        let visual = self.extras.as_mut()?.visual.take_if(|visual| matches!(visual, Visual::Cloth(_)))?;
        if let Visual::Cloth(cloth) = visual { Some(cloth) } else { None }
    }

    pub(in crate::world) fn put_back_cloth(&mut self, cloth: Box<Cloth>) {
        self.extras().visual = Some(Visual::Cloth(cloth));
    }

    /// An object that shows water, with its top-left corner at the object's position. Its tint is a blue that can be seen through.
    pub fn water(water: Water) -> Self {
        Self::showing(Visual::Water(Box::new(water))).tinted(Color::rgba(48, 128, 216, 168))
    }

    /// Its water, if it shows any.
    pub fn as_water(&self) -> Option<&Water> {
        if let Visual::Water(water) = self.visual()? { Some(water) } else { None }
    }

    /// The same, to splash or change.
    pub fn as_water_mut(&mut self) -> Option<&mut Water> {
        if let Visual::Water(water) = self.visual_mut()? { Some(water) } else { None }
    }
}
