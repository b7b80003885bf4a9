//! The picture of a scenario: a column for each loader and a row for each class name.
//!
//! A cell shows the class that the loader has for the name. Each constraint on the name is a bracket
//! between two columns, so no line ever crosses a label.

use std::collections::BTreeMap;
use std::fmt::Write;

use html_escape::encode_text;
use loaderspec_model::{Cause, ClassId, Constraint, Fact, JavaName, Jvm, Life, LoaderId, Provenance};

use super::Words;
use crate::plan::Plan;

const STYLE: &str = "text{font:12px ui-monospace,Menlo,Consolas,monospace;fill:#1f2933;text-anchor:middle}\
    .lane{fill:#f3f5f8}.loader{font-weight:bold;font-size:14px}.note{fill:#52606d;font-size:11px}\
    .left{text-anchor:start}.defined{fill:#cfe3ff;stroke:#2f6fbf}.initiated{fill:#fff;stroke:#2f6fbf}\
    .unloaded{fill:#e4e7eb;stroke:#9aa5b1;stroke-dasharray:4 3}.conflict{fill:#ffd9d6;stroke:#c62828}\
    .refused{fill:#fff;stroke:#c62828;stroke-dasharray:4 3}path.tie{fill:none;stroke:#52606d;stroke-width:1.5}\
    path.violated{fill:none;stroke:#c62828;stroke-width:2.5}text.violated{fill:#c62828;font-weight:bold}";

/// An upper bound on the width of a character of the 12-pixel font, which no viewer is bound to.
const CHARACTER: usize = 8;
const MARGIN: usize = 16;
const HEADER: usize = 64;
const CELL: usize = 34;
const BRACKET: usize = 30;

/// What has been seen of a scenario so far.
pub struct Picture {
    /// The name and the parent's name of each loader.
    loaders: Vec<(String, Option<String>)>,
    rows: BTreeMap<String, Row>,
}

#[derive(Default)]
struct Row {
    cells: BTreeMap<LoaderId, Cell>,
    /// The columns in which each class has been placed.
    places: BTreeMap<ClassId, Vec<LoaderId>>,
    brackets: Vec<Bracket>,
}

struct Cell {
    class: ClassId,
    label: String,
    style: &'static str,
}

struct Bracket {
    between: [LoaderId; 2],
    label: String,
    violated: bool,
}

impl Picture {
    pub fn new(plan: &Plan) -> Self {
        let name = |loader: LoaderId| plan.loaders[loader.0].name.to_string();
        let loaders = plan.loaders.iter().map(|loader| (loader.name.to_string(), loader.parent.map(name)));
        Self { loaders: loaders.collect(), rows: BTreeMap::new() }
    }

    /// Takes in the JVM's latest step.
    pub fn add(&mut self, jvm: &Jvm<'_>) {
        for inference in &jvm.derivation.inferences {
            match inference.fact {
                Fact::Defined(class) => self.place(jvm, jvm[class].loader, class, "defined"),
                Fact::Initiated(loader, class) => self.place(jvm, loader, class, "initiated"),
                Fact::Unloaded(class) => self.restyle(jvm, class, "unloaded"),
                Fact::Constrained(constraint) => self.tie(jvm, constraint, false),
                Fact::Threw(thrown) => {
                    let Cause::Conflict(constraint, one, other) = thrown.cause else { continue };
                    self.tie(jvm, constraint, true);
                    for class in [one, other] {
                        self.restyle(jvm, class, "conflict");
                        if jvm[class].life == Life::Refused {
                            self.place(jvm, jvm[class].loader, class, "refused");
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn row(&mut self, name: &str) -> &mut Row {
        self.rows.entry(JavaName(name).to_string()).or_default()
    }

    fn place(&mut self, jvm: &Jvm<'_>, loader: LoaderId, class: ClassId, style: &'static str) {
        if jvm[class].file.provenance == Provenance::Jar {
            let row = self.row(&jvm[class].name);
            row.cells.insert(loader, Cell { class, label: Words(jvm).class(class), style });
            row.places.entry(class).or_default().push(loader);
        }
    }

    fn restyle(&mut self, jvm: &Jvm<'_>, class: ClassId, style: &'static str) {
        let Row { cells, places, .. } = self.row(&jvm[class].name);
        for loader in places.get(&class).into_iter().flatten() {
            cells
                .get_mut(loader)
                .into_iter()
                .filter(|cell| cell.class == class)
                .for_each(|cell| cell.style = style);
        }
    }

    fn tie(&mut self, jvm: &Jvm<'_>, constraint: Constraint<'_>, violated: bool) {
        let mut between = jvm.parties(constraint);
        between.sort();
        let label = Words(jvm).member(constraint.member);
        let brackets = &mut self.row(constraint.name).brackets;
        match brackets.iter_mut().find(|bracket| bracket.between == between && bracket.label == label) {
            Some(bracket) => bracket.violated |= violated,
            None => brackets.push(Bracket { between, label, violated }),
        }
    }

    pub fn svg(&self, title: &str) -> String {
        let grid = Grid::new(self);
        let (mut body, mut y, mut width) = (String::new(), HEADER, grid.right());
        for row in self.rows.values() {
            y = row.draw(&mut body, &grid, y, &mut width);
        }
        let (mut legend, mut x) = (String::new(), MARGIN);
        for style in ["defined", "initiated", "conflict", "refused", "unloaded"] {
            if self.rows.values().flat_map(|row| row.cells.values()).any(|cell| cell.style == style) {
                _ = write!(
                    legend,
                    r#"<rect class="{style}" x="{x}" y="{}" width="14" height="14" rx="3"/>"#,
                    y + 14
                );
                text(&mut legend, "note left", x + 20, y + 25, style);
                x += 36 + style.len() * CHARACTER;
            }
        }
        let (width, height) = (width.max(x) + MARGIN, y + 44);
        let mut svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" class="loaderspec" role="img" width="{width}" height="{height}" viewBox="0 0 {width} {height}"><title>{}</title><style>{}</style><rect width="100%" height="100%" fill="#fff"/>"##,
            encode_text(&printable(title)),
            STYLE.split_inclusive('}').map(|rule| format!(".loaderspec {rule}")).collect::<String>(),
        );
        for &loader in &grid.columns {
            let ((name, parent), x, lane) = (&self.loaders[loader.0], grid.centre(loader), grid.pitch - 8);
            _ = write!(
                svg,
                r#"<rect class="lane" x="{}" y="8" width="{lane}" height="{}" rx="8"/>"#,
                x - lane / 2,
                y - 4
            );
            text(&mut svg, "loader", x, 30, name);
            parent.iter().for_each(|parent| text(&mut svg, "note", x, 47, &format!("parent {parent}")));
        }
        svg + &body + &legend + "</svg>\n"
    }
}

impl Row {
    /// Draws the row from `y` down, widens `width` to fit its labels, and gives the `y` below it.
    fn draw(&self, svg: &mut String, grid: &Grid, mut y: usize, width: &mut usize) -> usize {
        for (&loader, Cell { label, style, .. }) in &self.cells {
            let (x, chip) = (grid.centre(loader), grid.pitch - 24);
            _ = write!(
                svg,
                r#"<rect class="{style}" x="{}" y="{y}" width="{chip}" height="24" rx="5"/>"#,
                x - chip / 2
            );
            text(svg, "", x, y + 16, label);
        }
        y += if self.cells.is_empty() { 0 } else { CELL };
        for Bracket { between, label, violated } in &self.brackets {
            let ([left, right], style) =
                (between.map(|loader| grid.centre(loader)), if *violated { "violated" } else { "note" });
            _ = write!(svg, r#"<path class="tie {style}" d="M{left} {}v10H{right}v-10"/>"#, y - 8);
            let label = format!("{}: {label}", if *violated { "violated" } else { "must agree" });
            let half = span(&label) / 2;
            let x = left.midpoint(right).max(half + MARGIN);
            text(svg, style, x, y + 16, &label);
            *width = (x + half).max(*width);
            y += BRACKET + 4;
        }
        y
    }
}

/// The columns: the declared loaders, and the built-in ones that take part.
struct Grid {
    columns: Vec<LoaderId>,
    pitch: usize,
}

impl Grid {
    fn new(picture: &Picture) -> Self {
        let takes_part = |loader: &LoaderId| {
            let in_row = |row: &Row| {
                row.cells.contains_key(loader) || row.brackets.iter().any(|b| b.between.contains(loader))
            };
            !loader.is_built_in() || picture.rows.values().any(in_row)
        };
        let labels = picture.rows.values().flat_map(|row| row.cells.values()).map(|cell| span(&cell.label));
        let headers = picture.loaders.iter().map(|(name, _)| span(name) + span("parent "));
        let columns = (0..picture.loaders.len()).map(LoaderId).filter(takes_part).collect();
        Self { columns, pitch: labels.chain(headers).max().unwrap_or(0) + 48 }
    }

    fn centre(&self, loader: LoaderId) -> usize {
        MARGIN + self.columns.partition_point(|&column| column < loader) * self.pitch + self.pitch / 2
    }

    fn right(&self) -> usize {
        MARGIN + self.columns.len() * self.pitch
    }
}

/// The width of a label, counting every character outside ASCII as a wide one.
fn span(label: &str) -> usize {
    label.chars().map(|c| if c.is_ascii() { CHARACTER } else { 2 * CHARACTER }).sum()
}

fn text(svg: &mut String, style: &str, x: usize, y: usize, label: &str) {
    _ = write!(svg, r#"<text class="{style}" x="{x}" y="{y}">{}</text>"#, encode_text(&printable(label)));
}

/// XML cannot hold most control characters, not even escaped.
fn printable(label: &str) -> String {
    label.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
