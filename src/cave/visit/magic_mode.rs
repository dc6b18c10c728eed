//! The dialogue in which a wizard changes the settings. Nothing changes until its end.

use chrono::TimeDelta;

use super::{Host, Input, Visit};
use crate::cave::names::WizardMessage;
use crate::cave::speech::{DayKind, Remark};
use crate::cave::wizardry::{Holiday, MINIMUM_LATENCY, MagicWord, MessageOfTheDay, PrimeTime};

impl<H: Host> Visit<'_, H> {
    pub(super) fn magic_mode(&mut self) -> Result<(), H::Error> {
        let mut settings = self.host.settings();
        if self.wants(WizardMessage::SeeHours)? {
            self.show_hours(&settings);
        }
        if self.wants(WizardMessage::ChangeHours)? {
            self.say(WizardMessage::HowToGiveHours);
            settings.hours.weekdays = self.read_prime_time(DayKind::Weekdays)?;
            settings.hours.weekends = self.read_prime_time(DayKind::Weekends)?;
            settings.hours.holidays = self.read_prime_time(DayKind::Holidays)?;
            self.say(WizardMessage::NewHoursHeading);
            self.show_hours(&settings);
        }
        let holiday = self.wants(WizardMessage::ScheduleHoliday)?.then(|| self.read_holiday()).transpose()?;

        self.remark(Remark::AskDemoLength { turns: settings.demo_turns });
        settings.demo_turns = self.read_positive(Input::Answer)?.unwrap_or(settings.demo_turns);
        if let Some(word) = self.read_magic_word()? {
            settings.secrets.set_word(word);
        }
        self.ask(WizardMessage::NewMagicNumber);
        settings.secrets.number = self.read_positive(Input::Secret)?.unwrap_or(settings.secrets.number);
        self.remark(Remark::AskLatency { minutes: settings.latency });
        settings.latency = self.read_positive(Input::Answer)?.unwrap_or(settings.latency);
        if settings.latency < MINIMUM_LATENCY {
            self.say(WizardMessage::LatencyTooSmall);
            settings.latency = MINIMUM_LATENCY;
        }
        let message = self.wants(WizardMessage::ChangeMessageOfTheDay)?.then(|| self.read_message()).transpose()?;

        // What the sysop has erased meanwhile must not come back.
        let latest = self.host.settings();
        settings.hours.next_holiday = holiday.unwrap_or(latest.hours.next_holiday);
        settings.message_of_the_day = message.unwrap_or(latest.message_of_the_day);
        self.host.change_settings(settings)?;
        self.say(WizardMessage::SettingsDone);
        self.say(WizardMessage::Farewell);
        Ok(())
    }

    /// Here a blank line counts as an answer, if a poor one.
    fn wants(&mut self, question: WizardMessage) -> Result<bool, H::Error> {
        self.confirm_with(question, |visit| visit.host.read(Input::Answer))
    }

    /// A blank line changes nothing.
    fn read_magic_word(&mut self) -> Result<Option<MagicWord>, H::Error> {
        loop {
            self.ask(WizardMessage::NewMagicWord);
            match self.host.read(Input::Secret)?.split_whitespace().next().map(str::parse).transpose() {
                Ok(word) => return Ok(word),
                Err(_) => self.remark(Remark::UntypableWord),
            }
        }
    }

    /// Whatever is not a number is 0.
    fn read_number(&mut self, input: Input) -> Result<i64, H::Error> {
        Ok(self.host.read(input)?.trim().parse().unwrap_or(0))
    }

    fn read_positive<N: TryFrom<i64>>(&mut self, input: Input) -> Result<Option<N>, H::Error> {
        Ok(Some(self.read_number(input)?).filter(|&number| number > 0).and_then(|number| number.try_into().ok()))
    }

    fn read_prime_time(&mut self, days: DayKind) -> Result<PrimeTime, H::Error> {
        self.remark(Remark::AskPrimeTime(days));
        let mut prime_time = PrimeTime::default();
        loop {
            self.remark(Remark::AskClosingHour);
            let from = self.read_number(Input::Answer)?;
            if !PrimeTime::is_hour(from) {
                return Ok(prime_time);
            }
            self.remark(Remark::AskOpeningHour);
            match prime_time.with(from, self.read_number(Input::Answer)?) {
                Some(longer) => prime_time = longer,
                None => return Ok(prime_time),
            }
        }
    }

    fn read_holiday(&mut self) -> Result<Option<Holiday>, H::Error> {
        self.ask(WizardMessage::HolidayStart);
        let wait = TimeDelta::try_days(self.read_number(Input::Answer)?);
        self.ask(WizardMessage::HolidayLength);
        let days = self.read_number(Input::Answer)?;
        self.ask(WizardMessage::HolidayName);
        let name = self.host.read(Input::Answer)?;
        let first_day = wait.and_then(|wait| self.host.now().date().checked_add_signed(wait));
        Ok(first_day.and_then(|first_day| Holiday::new(first_day, days, &name)))
    }

    fn read_message(&mut self) -> Result<MessageOfTheDay, H::Error> {
        self.ask(WizardMessage::HowToGiveMessage);
        let mut message = MessageOfTheDay::default();
        while !message.is_full() {
            let line = self.host.read(Input::Answer)?;
            if line.trim().is_empty() {
                return Ok(message);
            }
            if !message.push(&line) {
                self.ask(WizardMessage::LineTooLong);
            }
        }
        self.say(WizardMessage::MessageFull);
        Ok(message)
    }
}
