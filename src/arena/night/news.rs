//! Putting The Arcane Times to bed.

use crate::arena::content::Headline;
use crate::arena::rules::Play;
use crate::arena::world::{Edition, capitalised};

const STORIES: usize = 7;
const BACK_NUMBERS: usize = 7;

pub fn go_to_press(play: &mut Play) {
    if let Some(id) = play.world.leader().filter(|&id| play.world.gazette.leader != Some(id)) {
        play.world.gazette.leader = Some(id);
        play.file_story_about(id, Headline::NewLeader, "");
    }
    let (season, day) = (play.world.calendar.season, play.world.calendar.day);
    let gazette = &mut *play.world.gazette;
    let mut stories: Vec<String> = gazette.desk.drain(..).take(STORIES).map(|(_, story)| capitalised(&story)).collect();
    // Taken in turn, so that none comes round twice in a week.
    let fillers = Headline::Filler.lines();
    stories.extend(fillers.iter().cycle().nth((season.wrapping_add(day) % 1000) as usize).cloned());
    gazette.editions.insert(0, Edition { season, day, stories });
    gazette.editions.truncate(BACK_NUMBERS);
}
