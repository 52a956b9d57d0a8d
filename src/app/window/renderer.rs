//! The GPU renderer: all quads as instances of one, at the game's resolution, then scaled up to the window.

use glam::{UVec2, Vec2, vec2};
use macroquad::miniquad::{
    Backend, BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType, BufferUsage,
    Equation, FilterMode, PassAction, Pipeline, PipelineParams, RenderPass, RenderingBackend, ShaderMeta, ShaderSource,
    TextureId, TextureParams, UniformBlockLayout, UniformDesc, UniformType, UniformsSource, VertexAttribute,
    VertexFormat, VertexStep, window,
};

use super::letterbox;
use crate::color::Color;
use crate::draw::{DrawList, Page, Quad};
use crate::error::{Error, Result};
use crate::geometry::Rect;
use crate::picture::Picture;

#[repr(C)]
struct Uniforms {
    projection: [f32; 4],
    texel: [f32; 2],
    premultiplied: f32,
}

/// A page as the GPU has it.
struct Uploaded {
    page: u64,
    texture: TextureId,
    /// How many of the page's pieces it holds.
    painted: usize,
}

/// The picture at the game's own resolution, with its top row first.
struct Target {
    size: UVec2,
    texture: TextureId,
    pass: RenderPass,
}

/// Draws a [`DrawList`] in macroquad's window. [`App`](crate::App) has one; this is for a loop of your own.
///
/// Make one inside the window and keep it: what it holds on the GPU is freed only when the window closes.
pub struct Renderer {
    pipeline: Pipeline,
    corners: BufferId,
    indexes: BufferId,
    /// For the quads, and for the one that scales them up. They take turns, because writing a buffer that a draw
    /// still needs would wait for it.
    instances: [[BufferId; 3]; 2],
    pages: Vec<Uploaded>,
    target: Option<Target>,
}

/// macroquad's graphics context, after it has drawn what it had gathered, so that the order of drawing holds.
#[allow(unsafe_code, reason = "instancing needs the context, which macroquad only gives out this way")]
fn with_context<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: the reference ends with this call, and `work` calls nothing in macroquad that would make another.
    // macroquad itself checks that this is the window's thread.
    let mut internal = unsafe { macroquad::window::get_internal_gl() };
    internal.flush();
    work(internal.quad_context)
}

impl Renderer {
    /// Fails if the GPU cannot draw instances.
    pub fn new() -> Result<Self> {
        with_context(|gl| {
            if gl.info().backend != Backend::OpenGl || !gl.info().features.instancing {
                return Err(Error::no_display("kineo needs OpenGL or WebGL with instancing"));
            }
            let corners: &[[f32; 2]] = &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
            // WebGL 1 takes no wider indexes.
            let indexes: &[u16] = &[0, 1, 2, 0, 2, 3];
            Ok(Self {
                pipeline: pipeline(gl)?,
                corners: gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, BufferSource::slice(corners)),
                indexes: gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, BufferSource::slice(indexes)),
                instances: [1024, 1].map(|count| [(); 3].map(|()| instance_buffer(gl, count))),
                pages: Vec::new(),
                target: None,
            })
        })
    }

    /// Draws the list over what macroquad has drawn so far, centred and at the largest whole scale that fits.
    ///
    /// With a clear [`View::background`](crate::View::background), that earlier drawing shows through.
    pub fn draw(&mut self, list: &DrawList) {
        with_context(|gl| {
            self.upload(gl, list.pages());
            let (texture, pass) = self.target(gl, list.size);
            let Color { r, g, b, a } = list.background;
            let [r, g, b] = [r, g, b].map(|channel| f32::from(channel) * f32::from(a) / (255.0 * 255.0));
            gl.begin_pass(Some(pass), PassAction::clear_color(r, g, b, f32::from(a) / 255.0));
            for (page, run) in list.batches() {
                let scale = 2.0 / list.size.as_vec2();
                self.draw_quads(
                    gl,
                    &list.quads()[run],
                    self.pages[page].texture,
                    [scale.x, scale.y, -1.0, -1.0],
                    false,
                );
            }
            gl.end_render_pass();

            gl.begin_default_pass(PassAction::Nothing);
            let scale = 2.0 / Vec2::from(window::screen_size()).max(Vec2::ONE);
            let whole = Quad::stretched(list.size, letterbox::current(list.size));
            self.draw_quads(gl, &[whole], texture, [scale.x, -scale.y, -1.0, 1.0], true);
            gl.end_render_pass();
        });
    }

    /// Where the last picture was drawn, in the units of macroquad's own drawing functions.
    pub fn viewport(&self) -> Rect {
        let area = self.target.as_ref().map(|target| letterbox::current(target.size)).unwrap_or_default();
        Rect::between(area.min() / window::dpi_scale(), area.max() / window::dpi_scale())
    }

    /// Reads the last picture back from the GPU, at the game's own resolution. It is slow: use it in tests.
    pub fn to_picture(&self) -> Picture {
        let Some(target) = &self.target else { return Picture::default() };
        let mut picture = Picture::clear(target.size);
        with_context(|gl| gl.texture_read_pixels(target.texture, bytemuck::cast_slice_mut(picture.pixels_mut())));
        picture.pixels_mut().iter_mut().for_each(|color| *color = color.straightened());
        picture
    }

    fn draw_quads(
        &mut self,
        gl: &mut dyn RenderingBackend,
        quads: &[Quad],
        texture: TextureId,
        projection: [f32; 4],
        is_final: bool,
    ) {
        let buffers = &mut self.instances[usize::from(is_final)];
        buffers.rotate_left(1);
        let buffer = &mut buffers[0];
        if gl.buffer_size(*buffer) < size_of_val(quads) {
            gl.delete_buffer(*buffer);
            *buffer = instance_buffer(gl, quads.len().next_power_of_two());
        }
        gl.buffer_update(*buffer, BufferSource::slice(quads));
        let (width, height) = gl.texture_size(texture);
        let texel = (1.0 / vec2(width as f32, height as f32)).into();
        gl.apply_pipeline(&self.pipeline);
        gl.apply_bindings_from_slice(&[self.corners, *buffer], self.indexes, &[texture]);
        gl.apply_uniforms(UniformsSource::table(&Uniforms { projection, texel, premultiplied: is_final.into() }));
        gl.draw(0, 6, quads.len() as i32);
    }

    /// Sends the pages that are new, and of the others the rows that have been painted since.
    fn upload(&mut self, gl: &mut dyn RenderingBackend, pages: &[Page]) {
        for (index, page) in pages.iter().enumerate() {
            let (picture, painted) = (&page.picture, page.painted.len());
            match self.pages.get_mut(index) {
                Some(sent) if sent.page == page.id => {
                    let new = page.painted[std::mem::replace(&mut sent.painted, painted)..].iter().cloned();
                    if let Some(rows) = new.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) {
                        let row_bytes = picture.width() as usize * 4;
                        let bytes = &picture.bytes()[rows.start as usize * row_bytes..rows.end as usize * row_bytes];
                        gl.texture_update_part(
                            sent.texture,
                            0,
                            rows.start as i32,
                            picture.width() as i32,
                            rows.len() as i32,
                            bytes,
                        );
                    }
                }
                old => {
                    let texture = gl.new_texture_from_data_and_format(picture.bytes(), parameters(picture.size()));
                    let new = Uploaded { page: page.id, texture, painted };
                    match old {
                        Some(old) => gl.delete_texture(std::mem::replace(old, new).texture),
                        None => self.pages.push(new),
                    }
                }
            }
        }
        self.pages.drain(pages.len()..).for_each(|unused| gl.delete_texture(unused.texture));
    }

    fn target(&mut self, gl: &mut dyn RenderingBackend, size: UVec2) -> (TextureId, RenderPass) {
        if let Some(old) = self.target.take_if(|target| target.size != size) {
            // This deletes its texture too.
            gl.delete_render_pass(old.pass);
        }
        let target = self.target.get_or_insert_with(|| {
            let texture = gl.new_render_texture(parameters(size));
            Target { size, texture, pass: gl.new_render_pass(texture, None) }
        });
        (target.texture, target.pass)
    }
}

fn parameters(size: UVec2) -> TextureParams {
    let (min_filter, mag_filter) = (FilterMode::Nearest, FilterMode::Nearest);
    TextureParams { width: size.x, height: size.y, min_filter, mag_filter, ..TextureParams::default() }
}

fn instance_buffer(gl: &mut dyn RenderingBackend, count: usize) -> BufferId {
    gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, BufferSource::empty::<Quad>(count))
}

fn pipeline(gl: &mut dyn RenderingBackend) -> Result<Pipeline> {
    let uniforms =
        [("projection", UniformType::Float4), ("texel", UniformType::Float2), ("premultiplied", UniformType::Float1)];
    let uniforms = UniformBlockLayout { uniforms: uniforms.map(|(name, kind)| UniformDesc::new(name, kind)).into() };
    let source = ShaderSource::Glsl { vertex: include_str!("quad.vert"), fragment: include_str!("quad.frag") };
    let shader = gl.new_shader(source, ShaderMeta { uniforms, images: vec!["page".into()] });
    let shader = shader.map_err(|error| Error::no_display(&format!("the GPU refused the shader: {error}")))?;

    let instances = BufferLayout { stride: size_of::<Quad>() as i32, step_func: VertexStep::PerInstance, step_rate: 1 };
    // In the order of `Quad`'s fields.
    let attributes = [
        VertexAttribute::with_buffer("unit", VertexFormat::Float2, 0),
        VertexAttribute::with_buffer("corner", VertexFormat::Float2, 1),
        VertexAttribute::with_buffer("size", VertexFormat::Short2, 1),
        VertexAttribute::with_buffer("source", VertexFormat::Short4, 1),
        VertexAttribute::with_buffer("turn", VertexFormat::Short2, 1),
        VertexAttribute::with_buffer("tint", VertexFormat::Byte4, 1),
    ];
    let over = BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
    let parameters = PipelineParams { color_blend: Some(over), ..PipelineParams::default() };
    Ok(gl.new_pipeline(&[BufferLayout::default(), instances], &attributes, shader, parameters))
}
