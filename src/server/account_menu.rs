//! A caller's own account: its password, and the browsers and keys that it remembers.

use super::dialogs::Choice;
use super::link::Link;
use super::wire::End;
use crate::accounts::Account;
use crate::term::{Colour, Text, counted};

enum MenuItem {
    Password,
    Forget,
    Back,
}

impl Link {
    /// Returns the account as it then is.
    pub async fn account_menu(&mut self, account: Account) -> Result<Account, End> {
        let credentials = self.arrival.credentials.clone();
        let account = credentials.update(&account, |_| ()).await?;
        self.heading("Your account");
        let since = account.created.format("%-d %B %Y");
        self.say(Text::from((Colour::White, format!(" {}", account.name))).plain(format!(", here since {since}.")));
        let browsers = counted(account.cookies.len() as i64, "browser");
        let keys = counted(account.ssh_keys.len() as i64, "SSH key");
        self.say(format!(" It remembers {browsers} and {keys}."));
        self.say(" Its name and a password let you in from any browser, by SSH and by telnet.\n");

        let choices = match account.password {
            None => vec![Choice::new('P', "Set a password", MenuItem::Password)],
            // Without a password, this would lock the owner out.
            Some(_) => vec![
                Choice::new('P', "Change the password", MenuItem::Password),
                Choice::new('F', "Forget browsers and keys", MenuItem::Forget),
            ],
        };
        let back = choices.len();
        let choices = choices.into_iter().chain([Choice::new('Q', "Back to the lobby", MenuItem::Back)]).collect();
        let (account, done) = match self.menu(choices, back).await? {
            MenuItem::Password => match self.change_password(&account).await? {
                Some(changed) => (changed, " Your password is set."),
                None => (account, " Nothing was changed."),
            },
            MenuItem::Forget => {
                let forget = |account: &mut Account| (account.cookies, account.ssh_keys) = Default::default();
                (credentials.update(&account, forget).await?, " They are forgotten. Next time, give your password.")
            }
            MenuItem::Back => return Ok(account),
        };
        self.say((Colour::HiGreen, done));
        self.pause().await?;
        Ok(account)
    }

    async fn change_password(&mut self, account: &Account) -> Result<Option<Account>, End> {
        let credentials = self.arrival.credentials.clone();
        if account.password.is_some() {
            let Some(old) = self.read_password(" Present password: ").await? else { return Ok(None) };
            let checked = credentials.sign_in(self.arrival.source, &account.name, &old).await;
            if self.unless_refused(checked)?.is_none() {
                return Ok(None);
            }
        }
        let Some(hash) = self.choose_password().await? else { return Ok(None) };
        Ok(Some(credentials.update(account, |account| account.password = Some(hash)).await?))
    }
}
