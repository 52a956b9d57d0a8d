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
    /// How many times the picture's shorter side doubles to make its longer one.
    LongPicture,
    /// The picture is as large and as wide as a screen.
    ScreenShaped,
    /// The picture is no larger than one usual frame.
    SmallPicture,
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
    /// The share of all frames that are blank.
    BlankFrames,
    /// How far figures take up less than a tenth of their frames, in halvings.
    MostlyEmptyFrames,
    /// Gutters divide frames into four or more parts, as in text or a pattern.
    ManyFiguresInFrame,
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
    /// The same, and there are many.
    ManyCleanCuts,
    /// Most cuts are clean, by how many are not, in doublings.
    StrayCuts,
    /// How much of the figures the cuts go through.
    CutsThroughInk,
    /// The same, where both sides of the cut have one colour.
    CutsThroughFlatColor,
    /// Neighbours that are apart have ink in the same places.
    SameShape,
    /// Their shapes match better as they are than moved by a third of a frame.
    ShapeRepeats,
    /// Their colours match better as they are than moved by a third of a frame.
    PixelsRepeat,
    /// The same, and there are many.
    PixelsRepeatOften,
    /// Their colours match better as they are than moved by one pixel.
    ExactPitch,
    /// Neighbours touch and have much in common, but are not exactly alike.
    PixelsRepeatThroughInk,
    /// All neighbours are exactly alike.
    AllAlike,
    /// Neighbours touch and are exactly alike, as in a pattern.
    Wallpaper,
    /// Frames that are side by side have the same colours, wherever those are.
    SameColorsInRow,
    /// So do frames that are above each other.
    SameColorsInColumn,
    /// An axis is cut only once.
    TwoOnAxis,
    /// The same, and the ink on both sides leans toward the cut.
    HalvesOfOneThing,
    /// Shapes repeat although the frames touch.
    ShapeRepeatsThroughInk,
    /// One of a few frames has next to no ink.
    SpeckBesideFigure,
    /// Frames touch, and the picture changes more at the cuts than elsewhere.
    Seams,
    /// Frames touch, and neither a seam nor a repeat shows where.
    CutsWithNoReason,
    /// No cut goes through ink, and each frame has one figure, near its middle.
    AllCenteredAndApart,
    /// Neighbours have as much ink as each other.
    SameMass,
    /// Neighbours that are apart begin and end at the same places in their frames.
    EdgesLineUp,
    /// Neighbours have their ink at different ends of their frames.
    FiguresJump,
    /// Figures that are side by side stand on one line.
    SameBaseline,
    /// The cells are square.
    SquareCells,
    /// How far the cells are longer than 3 to 2, in doublings.
    LongCells,
    /// There are both rows and columns, and no background at all, as in a texture.
    OpaqueGrid,
    /// A square picture is cut into one row or one column.
    StripOfSquarePicture,
    /// The cells are in one column.
    OneColumn,
    /// The cells' size is a multiple of 8.
    MultipleOfEight,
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
    /// The same, by how many times their number doubles, up to 32 frames.
    ManyWithNoGrid,
    /// The same, and they are in several rows.
    RowsWithNoGrid,
    /// The same, by how many times higher a row is than its figures, in doublings.
    Scattered,
    /// The same, by the share of the picture that they cover.
    TightlyPacked,
    /// The same, by how near neighbours are in size.
    SameSize,
}

impl Clue {
    fn weight(self) -> f32 {
        match self {
            Self::Cut => 0.6,
            Self::NamedAsAnimation => 1.4,
            Self::NamedAsPicture => -8.8,
            Self::NamedAsProp => -6.2,
            Self::LongPicture => 1.0,
            Self::ScreenShaped => -3.8,
            Self::SmallPicture => 0.5,
            Self::SeveralFiguresInFrame => -5.0,
            Self::RepeatsInsideFrames => -7.9,
            Self::TinyFigures => -3.7,
            Self::HugeFigures => -1.4,
            Self::BlankFramesInside => -7.5,
            Self::BlankFrames => 0.4,
            Self::MostlyEmptyFrames => -0.6,
            Self::ManyFiguresInFrame => -2.0,
            Self::StartsBlank => -5.1,
            Self::OnlyTwoFrames => -1.2,
            Self::Columns => 0.9,
            Self::Rows => -0.7,
            Self::ManyFrames => 0.6,
            Self::CleanCuts => 2.2,
            Self::ManyCleanCuts => -0.1,
            Self::StrayCuts => -1.0,
            Self::CutsThroughInk => -3.7,
            Self::CutsThroughFlatColor => 0.4,
            Self::SameShape => -2.4,
            Self::ShapeRepeats => 2.2,
            Self::PixelsRepeat => 3.9,
            Self::PixelsRepeatOften => -1.5,
            Self::ExactPitch => 2.2,
            Self::PixelsRepeatThroughInk => 6.1,
            Self::AllAlike => -4.9,
            Self::Wallpaper => 0.2,
            Self::SameColorsInRow => -0.1,
            Self::SameColorsInColumn => 0.1,
            Self::TwoOnAxis => 0.3,
            Self::HalvesOfOneThing => -0.8,
            Self::ShapeRepeatsThroughInk => 1.8,
            Self::SpeckBesideFigure => -3.1,
            Self::Seams => 1.7,
            Self::CutsWithNoReason => -4.1,
            Self::AllCenteredAndApart => 0.9,
            Self::SameMass => -0.2,
            Self::EdgesLineUp => 1.1,
            Self::FiguresJump => -1.8,
            Self::SameBaseline => 2.0,
            Self::SquareCells => 1.3,
            Self::LongCells => -2.1,
            Self::OpaqueGrid => -6.2,
            Self::StripOfSquarePicture => -4.0,
            Self::OneColumn => 1.1,
            Self::MultipleOfEight => 0.5,
            Self::Spacing => -4.2,
            Self::SpacedTiles => 5.5,
            Self::RoomToSpare => -3.8,
            Self::PaddedToPowerOfTwo => 1.4,
            Self::Drift => -2.7,
            Self::NoGrid => -7.6,
            Self::ManyWithNoGrid => 0.4,
            Self::RowsWithNoGrid => -0.3,
            Self::Scattered => -0.3,
            Self::TightlyPacked => 0.6,
            Self::SameSize => -0.3,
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
