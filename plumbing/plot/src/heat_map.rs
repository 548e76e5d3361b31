//! A matrix as shaded cells, each with its number.

use crate::{LONGEST_NAME, TOP, text};

const NAMES: f64 = 250.0;
const CELL_WIDTH: f64 = 64.0;
const CELL_HEIGHT: f64 = 34.0;

/// A matrix in which a higher number is darker.
pub struct HeatMap<'a> {
    /// What stands above it.
    pub title: &'a str,
    /// The name of each column.
    pub columns: Vec<String>,
    /// Each row's name and cells. A cell may be empty.
    pub rows: Vec<(String, Vec<Option<f64>>)>,
}

impl HeatMap<'_> {
    /// The map, shaded from its lowest number to its highest.
    pub fn svg(&self) -> String {
        let values = self.rows.iter().flat_map(|(_, cells)| cells.iter().flatten());
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), &value| (value.min(low), value.max(high)));
        let (x, y) = (|column| NAMES + CELL_WIDTH * column as f64, |row| TOP + CELL_HEIGHT * row as f64);
        let (width, height) = ((x(self.columns.len()) + 20.0).max(640.0), y(self.rows.len()) + 0.7 * NAMES);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" \
             font-size=\"13\">\n<rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n"
        );
        for (row, (name, cells)) in self.rows.iter().enumerate() {
            let middle = y(row) + CELL_HEIGHT / 2.0 + 4.0;
            svg += &text(NAMES - 8.0, middle, "text-anchor=\"end\"", ending(name));
            for (column, value) in cells.iter().enumerate().filter_map(|(column, cell)| Some((column, (*cell)?))) {
                let (shade, left, top) = (0.1 + 0.6 * (value - low) / (high - low).max(1e-9), x(column), y(row));
                svg += &format!(
                    "<rect x=\"{left}\" y=\"{top}\" width=\"{CELL_WIDTH}\" height=\"{CELL_HEIGHT}\" fill=\"#0072b2\" \
                     fill-opacity=\"{shade:.2}\" stroke=\"white\"/>\n"
                );
                svg += &text(left + CELL_WIDTH / 2.0, middle, "text-anchor=\"middle\"", &format!("{value:.3}"));
            }
        }
        for (column, name) in self.columns.iter().enumerate() {
            let (across, down) = (x(column) + CELL_WIDTH / 2.0, y(self.rows.len()) + 14.0);
            let style = format!("text-anchor=\"end\" transform=\"rotate(-40 {across} {down})\"");
            svg += &text(across, down, &style, ending(name));
        }
        svg + &text(20.0, TOP - 16.0, "font-weight=\"bold\"", self.title) + "</svg>\n"
    }
}

/// Long names are paths and specs, which differ at their ends.
fn ending(name: &str) -> &str {
    &name[name.char_indices().rev().nth(LONGEST_NAME - 1).map_or(0, |(at, _)| at)..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_and_an_empty_cell_is_not_drawn() {
        let rows = vec![("<b>".to_owned(), vec![Some(0.5), None, Some(0.75)])];
        let svg = HeatMap { title: "", columns: vec!["é".repeat(40); 3], rows }.svg();
        assert!(svg.contains(">&lt;b&gt;<") && svg.contains(">0.750<") && !svg.contains("NaN"), "{svg}");
        assert_eq!(svg.matches("fill-opacity").count(), 2);
    }
}
