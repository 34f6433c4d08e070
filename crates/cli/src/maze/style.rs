//! The options that say how a picture looks.

use maze_core::{MazePart, MazeStyle};

const NAMED_COLOURS: [(&str, u32); 10] = [
    ("black", 0x000000),
    ("white", 0xffffff),
    ("grey", 0x808080),
    ("red", 0xd62839),
    ("orange", 0xf08c00),
    ("yellow", 0xffd43b),
    ("green", 0x0b7a3e),
    ("blue", 0x1c5fd6),
    ("purple", 0x6a1b9a),
    ("brown", 0x7a4a1d),
];

#[derive(clap::Args)]
pub(super) struct Style {
    /// Pixels from one cell of a picture to the next [default: 24, less for a large maze]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..=256))]
    cell_size: Option<u16>,
    /// Pixels across a wall, up to half a cell [default: a tenth of a cell]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=128))]
    line_width: Option<u16>,
    /// The colour of the walls: a name, or hex such as 1c1f26
    #[arg(long, value_name = "C", value_parser = colour, alias = "wall-color")]
    wall_colour: Option<[u8; 3]>,
    /// The colour of the floor and the margin
    #[arg(long, value_name = "C", value_parser = colour, alias = "paper-color")]
    paper_colour: Option<[u8; 3]>,
    /// The colour of the route
    #[arg(long, value_name = "C", value_parser = colour, alias = "route-color")]
    route_colour: Option<[u8; 3]>,
    /// The colour of the start
    #[arg(long, value_name = "C", value_parser = colour, alias = "start-color")]
    start_colour: Option<[u8; 3]>,
    /// The colour of the goals
    #[arg(long, value_name = "C", value_parser = colour, alias = "goal-color")]
    goal_colour: Option<[u8; 3]>,
    /// Leave gaps in the border at the start and the goals, as a book always does
    #[arg(long)]
    pub(super) openings: bool,
}

fn colour(text: &str) -> Result<[u8; 3], String> {
    let named = NAMED_COLOURS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    let digits: Option<Vec<u32>> =
        text.trim_start_matches('#').chars().map(|digit| digit.to_digit(16)).collect();
    let rgb = match (named, digits.as_deref()) {
        (Some(&(_, rgb)), _) => rgb,
        (_, Some(digits @ [_, _, _])) => {
            digits.iter().fold(0, |rgb, digit| (rgb << 8) | (0x11 * digit))
        }
        (_, Some(digits @ [_, _, _, _, _, _])) => {
            digits.iter().fold(0, |rgb, digit| rgb << 4 | digit)
        }
        _ => {
            let names = NAMED_COLOURS.map(|(name, _)| name).join(", ");
            return Err(format!("expected 3 or 6 hex digits, such as 1c1f26, or one of {names}"));
        }
    };
    let [_, red, green, blue] = rgb.to_be_bytes();
    Ok([red, green, blue])
}

impl Style {
    /// Whether any option is one that text cannot show.
    pub(super) fn needs_picture(&self) -> bool {
        self.cell_size.or(self.line_width).is_some() || self.colours().next().is_some()
    }

    pub(super) fn chosen(&self) -> MazeStyle {
        let mut style = MazeStyle::new().with_openings(self.openings);
        if let Some(pixels) = self.cell_size {
            style = style.with_cell_size(pixels.into());
        }
        if let Some(pixels) = self.line_width {
            style = style.with_line_width(pixels.into());
        }
        self.colours().fold(style, |style, (part, colour)| style.with_colour(part, colour))
    }

    fn colours(&self) -> impl Iterator<Item = (MazePart, [u8; 3])> {
        let colours = [
            (MazePart::Wall, self.wall_colour),
            (MazePart::Paper, self.paper_colour),
            (MazePart::Route, self.route_colour),
            (MazePart::Start, self.start_colour),
            (MazePart::Goal, self.goal_colour),
        ];
        colours.into_iter().filter_map(|(part, colour)| Some((part, colour?)))
    }
}
