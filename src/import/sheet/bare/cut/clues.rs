//! The things that speak for or against a cut, and how much each counts.
//!
//! A weight is what a clue of 1 adds to the logarithm of the odds that a cut is right, against leaving the image whole.
//! Clues about neighbours and about cells are measured on each axis that is cut, and added up. Several clues overlap, so
//! a weight means little by itself. `docs/bare-art.md` says how the weights were fitted.

#[derive(Clone, Copy)]
pub(super) enum Clue {
    /// Always 1. It is the cost of cutting at all.
    Cut,
    /// The name has a word such as `sheet` or `run`.
    NamedAsAnimation,
    /// The name has a word such as `background` or `logo`.
    NamedAsPicture,
    /// The name has a word such as `spike` or `platform`.
    NamedAsProp,
    /// The picture is as large and as wide as a screen.
    ScreenShaped,
    /// A gutter divides frames into large parts.
    SeveralFiguresInFrame,
    /// Each frame matches itself further on, as if it were several.
    RepeatsInsideFrames,
    /// How far figures are under 12 pixels, in halvings.
    TinyFigures,
    /// How far figures are over 96 pixels, in doublings.
    HugeFigures,
    /// The share of blank frames before the last of each row.
    BlankFramesInside,
    /// How far figures take up less than a tenth of their frames, in halvings.
    MostlyEmptyFrames,
    /// Gutters divide frames into four or more parts, as in text or a pattern.
    ManyFiguresInFrame,
    /// The figures have several colours.
    Colorful,
    /// The first frame is blank.
    StartsBlank,
    /// Only two frames have ink.
    OnlyTwoFrames,
    /// There are frames side by side.
    Columns,
    /// There are frames above each other.
    Rows,
    /// How many times the number of frames on an axis doubles, up to 8 frames.
    ManyFrames,
    /// The share of cuts between frames that go through no ink.
    CleanCuts,
    /// How much of the figures the cuts go through.
    CutsThroughInk,
    /// The same, for the cut that goes through the most.
    DeepestCut,
    /// Their shapes match better as they are than moved by a third of a frame.
    ShapeRepeats,
    /// Their colours match better as they are than moved by a third of a frame.
    PixelsRepeat,
    /// Their colours match better as they are than moved by one pixel.
    ExactPitch,
    /// Neighbours touch and have much in common, but are not exactly alike.
    PixelsRepeatThroughInk,
    /// All neighbours are exactly alike, by how many times their number doubles.
    ManyAlike,
    /// Neighbours touch and are exactly alike, as in a pattern.
    Wallpaper,
    /// Neighbours have the same colours, wherever those are, as the parts of one picture do too.
    SameColors,
    /// Many neighbours that are apart share a palette of several colours.
    SamePaletteApart,
    /// One of a few frames has far less ink than its neighbour.
    SpeckBesideFigure,
    /// Frames touch, and neither a seam nor a repeat shows where.
    CutsWithNoReason,
    /// How far figures are from the middle of their frames.
    OffCenter,
    /// Neighbours that are apart begin and end at the same places in their frames.
    EdgesLineUp,
    /// Neighbours have their ink at different ends of their frames.
    FiguresJump,
    /// Figures that are side by side stand on one line.
    SameBaseline,
    /// Three or more figures of one colour stand as closely and evenly as letters.
    PlainLetters,
    /// The cells are square.
    SquareCells,
    /// How far the cells are longer than 3 to 2, in doublings.
    LongCells,
    /// There are both rows and columns, and no background at all, as in a texture.
    OpaqueGrid,
    /// A square picture is cut into one row or one column.
    StripOfSquarePicture,
    /// The cells' size is a multiple of 8.
    MultipleOfEight,
    /// How far the cells are under 16 pixels, in halvings.
    SmallCells,
    /// The number of cells does not divide the picture's size.
    FractionalPitch,
    /// The grid has a margin, or gaps between its cells.
    Spacing,
    /// The same, and the ink fills every cell.
    SpacedTiles,
    /// The grid leaves room at its end.
    RoomToSpare,
    /// The same, and the picture's size is a power of two.
    PaddedToPowerOfTwo,
    /// The figures slide through their cells from the first to the last.
    Drift,
    /// The frames follow no grid.
    NoGrid,
    /// The same, by how many times higher a row is than its figures, in doublings.
    Scattered,
}

impl Clue {
    fn weight(self) -> f32 {
        match self {
            Self::Cut => 2.7,
            Self::NamedAsAnimation => 1.0,
            Self::NamedAsPicture => -5.1,
            Self::NamedAsProp => -5.1,
            Self::ScreenShaped => -3.2,
            Self::SeveralFiguresInFrame => -4.1,
            Self::RepeatsInsideFrames => -7.2,
            Self::TinyFigures => -1.5,
            Self::HugeFigures => -0.6,
            Self::BlankFramesInside => -7.5,
            Self::MostlyEmptyFrames => -1.3,
            Self::ManyFiguresInFrame => -4.2,
            Self::Colorful => -0.8,
            Self::StartsBlank => -4.0,
            Self::OnlyTwoFrames => -1.2,
            Self::Columns => 2.0,
            Self::Rows => 1.5,
            Self::ManyFrames => 0.7,
            Self::CleanCuts => 0.9,
            Self::CutsThroughInk => -2.2,
            Self::DeepestCut => -1.8,
            Self::ShapeRepeats => 1.4,
            Self::PixelsRepeat => 1.8,
            Self::ExactPitch => 2.8,
            Self::PixelsRepeatThroughInk => 4.9,
            Self::ManyAlike => -2.6,
            Self::Wallpaper => -2.5,
            Self::SameColors => -1.7,
            Self::SamePaletteApart => 0.8,
            Self::SpeckBesideFigure => -3.5,
            Self::CutsWithNoReason => -4.4,
            Self::OffCenter => -3.0,
            Self::EdgesLineUp => 1.2,
            Self::FiguresJump => -0.7,
            Self::SameBaseline => 0.8,
            Self::PlainLetters => -3.1,
            Self::SquareCells => 1.5,
            Self::LongCells => -1.0,
            Self::OpaqueGrid => -6.8,
            Self::StripOfSquarePicture => -3.6,
            Self::MultipleOfEight => 0.3,
            Self::SmallCells => -0.8,
            Self::FractionalPitch => -5.1,
            Self::Spacing => -4.1,
            Self::SpacedTiles => 4.7,
            Self::RoomToSpare => -3.5,
            Self::PaddedToPowerOfTwo => 0.6,
            Self::Drift => -2.6,
            Self::NoGrid => -7.0,
            Self::Scattered => -1.1,
        }
    }
}

/// The clues that were measured for one cut, each with its amount.
#[derive(Default)]
pub(super) struct Evidence(pub Vec<(Clue, f32)>);

impl Evidence {
    pub fn add(&mut self, clue: Clue, amount: f32) {
        self.0.push((clue, amount));
    }

    pub fn score(&self) -> f32 {
        self.0.iter().map(|&(clue, amount)| clue.weight() * amount).sum()
    }
}
