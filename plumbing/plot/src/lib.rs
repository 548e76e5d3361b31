//! Line plots and heat maps as SVG.
//!
//! ```
//! let lines = vec![("error".to_owned(), vec![(1.0, 0.5), (100.0, 0.002)])];
//! let plot = parlour_plot::Plot { title: "Convergence", x: "steps", y: "error", lines, square: false };
//! assert!(plot.svg().contains(">40<") && plot.log_svg().contains(">1e-3<"));
//! ```

mod heat_map;

pub use heat_map::HeatMap;

/// Okabe and Ito's colours, which stay apart for the colour-blind.
const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const LEFT: f64 = 70.0;
const TOP: f64 = 40.0;
const WIDTH: f64 = 460.0;
const HEIGHT: f64 = 360.0;
const LONGEST_NAME: usize = 32;

/// Lines over two axes.
pub struct Plot<'a> {
    /// What stands above it.
    pub title: &'a str,
    /// The name of the axis across.
    pub x: &'a str,
    /// The name of the axis up.
    pub y: &'a str,
    /// Each line's name and points.
    pub lines: Vec<(String, Vec<(f64, f64)>)>,
    /// Whether both axes run from 0 to 1, with the diagonal drawn.
    pub square: bool,
}

impl Plot<'_> {
    /// The plot with linear axes.
    pub fn svg(&self) -> String {
        self.draw(false)
    }

    /// The plot with logarithmic axes, which have no place for a point that is not above 0.
    pub fn log_svg(&self) -> String {
        let logarithms = |points: &[(f64, f64)]| {
            points.iter().filter(|(x, y)| x.min(*y) > 0.0).map(|(x, y)| (x.log10(), y.log10())).collect()
        };
        let lines = self.lines.iter().map(|(name, points)| (name.clone(), logarithms(points))).collect();
        Plot { lines, square: false, ..*self }.draw(true)
    }

    fn draw(&self, is_log: bool) -> String {
        let corners = if self.square { &[(0.0, 0.0), (1.0, 1.0)][..] } else { &[] };
        let points = || self.lines.iter().flat_map(|(_, points)| points).chain(corners);
        let (across, up) =
            (Axis::over(points().map(|point| point.0), is_log), Axis::over(points().map(|point| point.1), is_log));
        let (x, y) = (|value| LEFT + WIDTH * across.place(value), |value| TOP + HEIGHT * (1.0 - up.place(value)));
        let line = |points: &[(f64, f64)], style: &str| {
            let points: Vec<_> = points.iter().map(|&(a, b)| format!("{:.1},{:.1}", x(a), y(b))).collect();
            format!("<polyline points=\"{}\" fill=\"none\" {style}/>\n", points.join(" "))
        };
        let mut svg = String::from(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 780 460\" font-family=\"sans-serif\" \
             font-size=\"13\">\n<rect width=\"780\" height=\"460\" fill=\"white\"/>\n",
        );
        for (value, label) in across.ticks() {
            svg += &line(&[(value, up.low), (value, up.high)], "stroke=\"#e4e4e4\"");
            svg += &text(x(value), TOP + HEIGHT + 18.0, "text-anchor=\"middle\"", &label);
        }
        for (value, label) in up.ticks() {
            svg += &line(&[(across.low, value), (across.high, value)], "stroke=\"#e4e4e4\"");
            svg += &text(LEFT - 8.0, y(value) + 4.0, "text-anchor=\"end\"", &label);
        }
        svg += &line(corners, "stroke=\"#888\" stroke-dasharray=\"4\"");
        for ((index, (name, points)), colour) in self.lines.iter().enumerate().zip(COLOURS.iter().cycle()) {
            svg += &line(points, &format!("stroke=\"{colour}\" stroke-width=\"2\""));
            if let [(a, b)] = points[..] {
                svg += &format!("<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"4\" fill=\"{colour}\"/>\n", x(a), y(b));
            }
            let name: String = name.chars().take(LONGEST_NAME).collect();
            svg += &text(LEFT + WIDTH + 16.0, TOP + 12.0 + 20.0 * index as f64, &format!("fill=\"{colour}\""), &name);
        }
        svg += &text(LEFT, TOP - 16.0, "font-weight=\"bold\"", self.title);
        svg += &text(LEFT + WIDTH / 2.0, TOP + HEIGHT + 44.0, "text-anchor=\"middle\"", self.x);
        svg += &text(-TOP - HEIGHT / 2.0, 20.0, "text-anchor=\"middle\" transform=\"rotate(-90)\"", self.y);
        svg + "</svg>\n"
    }
}

fn text(x: f64, y: f64, style: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(char::is_control, " ");
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{words}</text>\n")
}

/// A range that starts and ends on round numbers.
struct Axis {
    low: f64,
    high: f64,
    step: f64,
    /// Whether its values are powers of ten.
    is_log: bool,
}

impl Axis {
    fn over(values: impl Iterator<Item = f64>, is_log: bool) -> Self {
        let (low, high) = values.fold((0.0, 0.001), |(low, high), value| (value.min(low), value.max(high)));
        let rough: f64 = (high - low) / 6.0;
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|unit| unit * power >= rough).unwrap_or(10.0) * power;
        let step = if is_log { step.max(1.0) } else { step };
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step, step, is_log }
    }

    fn place(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.step.log10().floor()).max(0.0) as usize;
        let ticks = (self.low / self.step).round() as i64..=(self.high / self.step).round() as i64;
        ticks
            .map(|tick| tick as f64 * self.step)
            .map(move |value| (value, if self.is_log { format!("1e{value}") } else { format!("{value:.decimals$}") }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_stays_text_and_one_point_makes_a_plot() {
        let lines = vec![("<script>&".to_owned(), vec![(0.0, 0.0)])];
        let svg = Plot { title: "", x: "", y: "", lines, square: false }.svg();
        assert!(svg.contains(">&lt;script&gt;&amp;<") && svg.contains("<circle") && !svg.contains("NaN"), "{svg}");
    }
}
