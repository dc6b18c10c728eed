//! Talking: to the room, to one player, and to the sysop.

use super::{Done, Request, Turn, require};
use crate::mud::conduct::Ration;
use crate::mud::mimicry;
use crate::mud::object::{Flag, Id};
use crate::mud::text::{Ink, Phrase, phrase};

const PAGE_COST: i32 = 1;

impl Turn<'_> {
    pub(super) fn quoted(&self, words: &str) -> Phrase {
        phrase!["\"", self.speech(words), "\""]
    }

    pub(super) fn say(&mut self, words: &str) -> Done {
        require(!words.is_empty(), "Put your words after it: say Hello")?;
        self.require_ration(Ration::Noise)?;
        self.reply(phrase!["You say, ", self.quoted(words)]);
        self.send_speech(self.room_except(&[self.me]), phrase![self.name(self.me), " says, ", self.quoted(words)]);
        Ok(())
    }

    pub(super) fn pose(&mut self, action: &str) -> Done {
        require(!action.is_empty(), "Put what you do after the colon, as in :waves.")?;
        self.require_ration(Ration::Noise)?;
        let pose = phrase![self.name(self.me), " ", self.speech(action)];
        let is_mimicry = self.is_suspect(self.me) && mimicry::forges_a_line(&self.world[self.me].name, action);
        self.send_speech(self.room_except(&[]), if is_mimicry { Ink::Faint.on("(a pose) ").then(pose) } else { pose });
        Ok(())
    }

    pub(super) fn whisper(&mut self, name: &str, words: &str) -> Done {
        require(!words.is_empty(), "Put = between the name and your words: whisper NAME = Hello")?;
        let to = self.find_neighbour(name)?;
        self.require_awake(to)?;
        self.require_ration(Ration::Noise)?;
        self.reply(phrase!["You whisper to ", self.name(to), ", ", self.quoted(words)]);
        self.send_private_speech(to, phrase![self.name(self.me), " whispers, ", self.quoted(words)]);
        self.tell_room_except(
            &[self.me, to],
            phrase![self.name(self.me), " whispers something to ", self.name(to), "."],
        );
        Ok(())
    }

    pub(super) fn page(&mut self, name: &str, words: &str) -> Done {
        self.require_ration(Ration::Noise)?;
        self.charge(PAGE_COST, "A page")?;
        let to = self.find_player(name)?;
        self.require_awake(to)?;
        require(!self.world[to].is(Flag::Haven), format!("{} is not taking pages.", self.world[to].name))?;
        let (pager, room) = (self.name(self.me), self.name(self.here()));
        match words {
            "" => self.send_private_speech(to, phrase![pager, " would like to see you in ", room, "."]),
            _ => self.send_private_speech(to, phrase![pager, " pages you from ", room, ": ", self.quoted(words)]),
        }
        self.reply(phrase!["You page ", self.name(to), "."]);
        Ok(())
    }

    fn require_awake(&self, player: Id) -> Done {
        require(self.world.is_awake(player), format!("{} is asleep.", self.world[player].name))
    }

    pub(super) fn gripe(&mut self, text: String) -> Done {
        require(!text.is_empty(), "Say what is wrong: gripe The north door sticks")?;
        self.require_ration(Ration::Gripes)?;
        self.use_ration(Ration::Gripes);
        let (me, room) = (self.me, self.here());
        let from = format!("{}({me}) in {}({room})", self.world[me].name, self.name(room).bare());
        self.request(Request::Gripe { from, text });
        Ok(())
    }
}
