//! The choice between the two renderers.

/// What draws in a window. Both give the same picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RendererKind {
    /// The software renderer where OpenGL is itself emulated, as under Xvfb, or older than 3; the GPU elsewhere.
    ///
    /// An engine that is compiled with `opt-level = 0` always takes the GPU.
    #[default]
    Auto,
    /// OpenGL draws every quad.
    Gpu,
    /// The processor draws, and OpenGL only shows the result.
    Software,
}
