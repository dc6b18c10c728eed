//! The shortest code that takes the cursor from one cell to another.
//!
//! A bare line feed or a backspace would often be shorter, but boards rewrite both on the way.

use crate::term::pen::{Pen, digits};

/// A column and a row, from 0.
pub type Place = (i32, i32);

#[derive(Clone, Copy)]
enum Way {
    Absolute,
    Relative,
    FromMargin,
}

pub fn move_cost(from: Place, to: Place) -> usize {
    shortest(from, to).0
}

pub fn move_cursor(pen: &mut Pen, from: Place, (x, y): Place) {
    let down = y - from.1;
    match shortest(from, (x, y)).1 {
        Way::Absolute if (x, y) == (0, 0) => pen.control("", 'H'),
        Way::Absolute if x == 0 => pen.control(y + 1, 'H'),
        Way::Absolute => pen.control(format_args!("{};{}", y + 1, x + 1), 'H'),
        Way::Relative => {
            pen.step(down, 'A', 'B');
            pen.step(x - from.0, 'D', 'C');
        }
        Way::FromMargin => {
            if let 1..=2 = down {
                (0..down).for_each(|_| pen.out.push_str("\r\n"));
            } else {
                pen.step(down, 'A', 'B');
                pen.out.push('\r');
            }
            pen.step(x, 'D', 'C');
        }
    }
}

fn shortest(from: Place, (x, y): Place) -> (usize, Way) {
    let down = y - from.1;
    let absolute = match (x, y) {
        (0, 0) => 3,
        (0, _) => 3 + digits(y + 1),
        _ => 4 + digits(y + 1) + digits(x + 1),
    };
    let relative = step_cost(down) + step_cost(x - from.0);
    let from_margin = step_cost(x) + if let 1..=2 = down { 2 * down as usize } else { step_cost(down) + 1 };
    match absolute.min(relative).min(from_margin) {
        least if least == absolute => (least, Way::Absolute),
        least if least == relative => (least, Way::Relative),
        least => (least, Way::FromMargin),
    }
}

fn step_cost(distance: i32) -> usize {
    match distance.abs() {
        0 => 0,
        1 => 3,
        cells => 3 + digits(cells),
    }
}
