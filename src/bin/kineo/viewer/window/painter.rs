//! Draws egui's meshes with miniquad.
//!
//! They go to a texture, because miniquad swaps buffers on every turn of its loop. An idle turn then costs one quad.

use std::collections::HashMap;

use egui::epaint::{ImageDelta, Primitive, Vertex};
use egui::{ClippedPrimitive, Color32, ImageData, Mesh, Rect, TextureFilter, TextureWrapMode, TexturesDelta, pos2};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, BufferSource, BufferType, BufferUsage, Equation, FilterMode,
    PassAction, Pipeline, PipelineParams, RenderPass, RenderingBackend, ShaderMeta, ShaderSource, TextureId,
    TextureParams, TextureWrap, UniformBlockLayout, UniformDesc, UniformType, UniformsSource, VertexAttribute,
    VertexFormat, gl, window,
};

const VERTEX_SHADER: &str = "#version 100
uniform vec2 screen;
attribute vec2 position;
attribute vec2 texcoord;
attribute vec4 color;
varying vec2 uv;
varying vec4 tint;
void main() {
    gl_Position = vec4(2.0 * position.x / screen.x - 1.0, 1.0 - 2.0 * position.y / screen.y, 0.0, 1.0);
    uv = texcoord;
    tint = color / 255.0;
}";

const FRAGMENT_SHADER: &str = "#version 100
precision highp float;
uniform sampler2D image;
varying vec2 uv;
varying vec4 tint;
void main() {
    gl_FragColor = tint * texture2D(image, uv);
}";

/// egui makes its font's texture as wide as it may, so it is offered no more than this.
const WIDEST_TEXTURE: usize = 8192;

pub struct Painter {
    gl: Box<dyn RenderingBackend>,
    blending: Pipeline,
    copying: Pipeline,
    textures: HashMap<egui::TextureId, TextureId>,
    /// What was last painted.
    canvas: Option<RenderPass>,
}

impl Painter {
    pub fn new() -> Self {
        let mut gl = window::new_rendering_backend();
        let uniforms = UniformBlockLayout { uniforms: vec![UniformDesc::new("screen", UniformType::Float2)] };
        let source = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
        // Like miniquad's own failures to start, this is caught where the window is opened.
        let shader = gl.new_shader(source, ShaderMeta { images: vec!["image".into()], uniforms }).expect("the shader");
        let attributes = [
            VertexAttribute::new("position", VertexFormat::Float2),
            VertexAttribute::new("texcoord", VertexFormat::Float2),
            VertexAttribute::new("color", VertexFormat::Byte4),
        ];
        // egui's colours are premultiplied.
        let over =
            BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
        let [blending, copying] = [Some(over), None].map(|color_blend| {
            let params = PipelineParams { color_blend, ..PipelineParams::default() };
            gl.new_pipeline(&[BufferLayout::default()], &attributes, shader, params)
        });
        Self { gl, blending, copying, textures: HashMap::new(), canvas: None }
    }

    /// The longest side that a texture may have. A larger one is made with no error, and draws black.
    #[allow(unsafe_code, reason = "miniquad has no safe way to ask")]
    pub fn largest_texture(&self) -> usize {
        let mut side = 0;
        // SAFETY: a painter has an OpenGL context on this thread, and the call writes one number.
        unsafe { gl::glGetIntegerv(gl::GL_MAX_TEXTURE_SIZE, &mut side) };
        (side as usize).min(WIDEST_TEXTURE)
    }

    pub fn paint(&mut self, textures: &TexturesDelta, primitives: Vec<ClippedPrimitive>, pixels_per_point: f32) {
        for (id, delta) in &textures.set {
            self.upload(*id, delta);
        }
        let (width, height) = window::screen_size();
        let canvas = self.canvas_of((width as u32).max(1), (height as u32).max(1));
        let screen = egui::vec2(width, height);
        self.gl.begin_pass(Some(canvas), PassAction::clear_color(0.0, 0.0, 0.0, 1.0));
        self.gl.apply_pipeline(&self.blending);
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let clip = (clip_rect * pixels_per_point).intersect(Rect::from_min_size(pos2(0.0, 0.0), screen));
            if let Some(&texture) = self.textures.get(&mesh.texture_id).filter(|_| clip.is_positive()) {
                let (min, max) = (clip.min.round(), clip.max.round());
                let size = max - min;
                self.gl.apply_scissor_rect(min.x as i32, (height - max.y) as i32, size.x as i32, size.y as i32);
                self.draw(&mesh, texture, screen / pixels_per_point);
            }
        }
        self.gl.end_render_pass();
        for texture in textures.free.iter().filter_map(|id| self.textures.remove(id)) {
            self.gl.delete_texture(texture);
        }
    }

    /// Puts what was last painted on the window.
    pub fn present(&mut self) {
        let Some(canvas) = self.canvas else { return };
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        let mut quad = Mesh::default();
        quad.add_rect_with_uv(whole, Rect::from_min_max(pos2(0.0, 1.0), pos2(1.0, 0.0)), Color32::WHITE);
        self.gl.begin_default_pass(PassAction::Nothing);
        self.gl.apply_pipeline(&self.copying);
        self.draw(&quad, self.gl.render_pass_texture(canvas), whole.size());
        self.gl.end_render_pass();
        self.gl.commit_frame();
    }

    fn draw(&mut self, mesh: &Mesh, texture: TextureId, screen: egui::Vec2) {
        let mut buffer = |kind, source| self.gl.new_buffer(kind, BufferUsage::Immutable, source);
        let vertices = buffer(BufferType::VertexBuffer, BufferSource::slice::<Vertex>(&mesh.vertices));
        let indices = buffer(BufferType::IndexBuffer, BufferSource::slice(&mesh.indices));
        self.gl.apply_bindings_from_slice(&[vertices], indices, &[texture]);
        self.gl.apply_uniforms(UniformsSource::table(&[screen.x, screen.y]));
        self.gl.draw(0, mesh.indices.len() as i32, 1);
        self.gl.delete_buffer(vertices);
        self.gl.delete_buffer(indices);
    }

    fn canvas_of(&mut self, width: u32, height: u32) -> RenderPass {
        match self.canvas {
            Some(pass) if self.gl.texture_size(self.gl.render_pass_texture(pass)) == (width, height) => return pass,
            // This deletes its texture too.
            Some(pass) => self.gl.delete_render_pass(pass),
            None => {}
        }
        let (min_filter, mag_filter) = (FilterMode::Nearest, FilterMode::Nearest);
        let params = TextureParams { width, height, min_filter, mag_filter, ..TextureParams::default() };
        let texture = self.gl.new_render_texture(params);
        *self.canvas.insert(self.gl.new_render_pass(texture, None))
    }

    fn upload(&mut self, id: egui::TextureId, ImageDelta { image, options, pos }: &ImageDelta) {
        let ImageData::Color(image) = image;
        let [width, height] = image.size;
        let bytes = bytemuck::cast_slice(&image.pixels);
        if let Some([x, y]) = *pos {
            if let Some(&texture) = self.textures.get(&id) {
                self.gl.texture_update_part(texture, x as i32, y as i32, width as i32, height as i32, bytes);
            }
            return;
        }
        let filter = |it| if it == TextureFilter::Nearest { FilterMode::Nearest } else { FilterMode::Linear };
        let params = TextureParams {
            width: width as u32,
            height: height as u32,
            wrap: if options.wrap_mode == TextureWrapMode::Repeat { TextureWrap::Repeat } else { TextureWrap::Clamp },
            min_filter: filter(options.minification),
            mag_filter: filter(options.magnification),
            ..TextureParams::default()
        };
        if let Some(old) = self.textures.insert(id, self.gl.new_texture_from_data_and_format(bytes, params)) {
            self.gl.delete_texture(old);
        }
    }
}
