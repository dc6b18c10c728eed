//! What several screens share. Unlike a widget, each knows something of the game.

pub mod aiming;
pub mod choices;
pub mod fatigue;
pub mod item_rows;
pub mod letters;
pub mod sections;
pub mod spell_book;
pub mod spell_list;
pub mod spell_text;
pub mod walking;
pub mod wizard_picker;
