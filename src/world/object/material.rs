//! An object's blend mode, glow, palette, clip and shader, and whether it casts a shadow.

use super::GameObject2D;
use crate::base::blend::Blend;
use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::model::palette::PaletteSwap;
use crate::model::shader::Shader;
use crate::world::data::Variables;
use crate::world::material::Material;
use crate::world::parameters::AppliedShader;

impl GameObject2D {
    pub(crate) fn material(&self) -> Option<&Material> {
        self.extras.as_ref()?.material.as_deref()
    }

    /// A material with nothing set is dropped, so that the object is drawn by the fastest path again.
    fn change_material(&mut self, change: impl FnOnce(&mut Material, &mut Variables)) {
        let extras = self.extras();
        change(extras.material.get_or_insert_default(), &mut extras.variables);
        extras.material.take_if(|material| **material == Material::default());
        self.update_effect_flag();
    }

    /// Sets its [blend mode](Self::set_blend).
    #[must_use]
    pub fn with_blend(mut self, blend: Blend) -> Self {
        self.set_blend(blend);
        self
    }

    /// Its blend mode.
    pub fn blend(&self) -> Blend {
        self.material().map_or(Blend::Normal, |material| material.blend)
    }

    /// Sets how all that it shows, also its particles or its tiles, is combined with what is behind.
    pub fn set_blend(&mut self, blend: Blend) {
        self.change_material(|material, _| material.blend = blend);
    }

    /// Sets its [glow](Self::set_glow).
    #[must_use]
    pub fn glowing(mut self, glow: f32) -> Self {
        self.set_glow(glow);
        self
    }

    /// Lets it keep that share of its own colours in any light: at 1 it ignores light. From now on it has the attribute `glow`.
    pub fn set_glow(&mut self, glow: f32) {
        self.change_material(|material, _| material.glow = Some(glow));
    }

    /// Sets whether it [blocks light](Self::set_blocks_light).
    #[must_use]
    pub fn blocking_light(mut self, blocks: bool) -> Self {
        self.set_blocks_light(blocks);
        self
    }

    /// Sets whether its body casts shadows. At first a solid one does while it is collidable, and no other does.
    pub fn set_blocks_light(&mut self, blocks: bool) {
        self.change_material(|material, _| material.blocks_light = Some(blocks));
    }

    /// Whether it has a body that casts shadows.
    pub(crate) fn blocks_light(&self) -> bool {
        let chosen = self.material().and_then(|material| material.blocks_light);
        self.body().is_some_and(|body| chosen.unwrap_or(self.collidable && body.is_solid_on_all_sides()))
    }

    /// Sets its [palette](Self::set_palette).
    #[must_use]
    pub fn with_palette(mut self, swap: PaletteSwap) -> Self {
        self.set_palette(Some(swap));
        self
    }

    /// Swaps the colours of its art, before its tint and the light apply. It adds no draw call.
    pub fn set_palette(&mut self, swap: Option<PaletteSwap>) {
        self.change_material(|material, _| material.palette = swap);
    }

    /// Makes it a [silhouette](Self::set_silhouette).
    #[must_use]
    pub fn silhouetted(mut self) -> Self {
        self.set_silhouette(true);
        self
    }

    /// Draws only its shape, all in the colour of its tint: for a dash's trail, or a figure against the sky.
    pub fn set_silhouette(&mut self, is_silhouette: bool) {
        self.change_material(|material, _| material.is_silhouette = is_silhouette);
    }

    /// Sets its [clip](Self::set_clip).
    #[must_use]
    pub fn clipped(mut self, area: Rect) -> Self {
        self.set_clip(Some(area));
        self
    }

    /// Draws only what is inside a rectangle of the world, or of the screen if it is fixed to that. The rectangle stays where
    /// it is as the object moves.
    pub fn set_clip(&mut self, area: Option<Rect>) {
        self.change_material(|material, _| material.clip = area.map(|area| Rect::between(area.min(), area.max())));
    }

    /// Sets its [shader](Self::set_shader).
    #[must_use]
    pub fn with_shader(mut self, shader: &Shader) -> Self {
        self.set_shader(Some(shader));
        self
    }

    /// Draws its art through a shader, whose parameters become its attributes and start at their defaults.
    pub fn set_shader(&mut self, shader: Option<&Shader>) {
        self.change_material(|material, variables| AppliedShader::set(&mut material.shader, shader, variables));
    }

    /// Takes away what a level's properties can set.
    pub(in crate::world) fn forget_level_material(&mut self) {
        self.change_material(|material, _| {
            material.blend = Blend::Normal;
            material.glow = None;
            material.blocks_light = None;
        });
    }

    /// Gives its shader's parameters the defaults of the file as that was last saved.
    pub(in crate::world) fn reload_shader(&mut self) {
        self.change_material(|material, variables| {
            if let Some(shader) = &mut material.shader {
                shader.update(variables);
            }
        });
    }

    /// Its variables, which hold its shader's parameters.
    pub(crate) fn variables(&self) -> &[(Name, f32)] {
        self.extras.as_ref().map_or(&[], |extras| &extras.variables)
    }
}
