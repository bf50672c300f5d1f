//! What a sign-in makes of Pi's reports and of the user's answers. No error repeats an answer.

use std::mem::discriminant;

use super::{
    error::{Code, Error, Result},
    protocol::provider::{
        Secret, SignInMethod, SignInNotice, SignInQuestion, SignInQuestionType, SignInState,
    },
};

/// The longest known answers, Bedrock's tokens and pasted addresses, have a few thousand bytes.
const ANSWER_BYTES: usize = 16 << 10;

impl SignInState {
    pub fn note(&mut self, notice: SignInNotice) {
        self.notices.retain(|earlier| discriminant(earlier) != discriminant(&notice));
        self.notices.push(notice);
    }
}

impl SignInQuestion {
    /// What Pi is given for the text that the user typed or pasted.
    pub fn accept(&self, Secret(typed): &Secret, method: SignInMethod) -> Result<Secret> {
        if typed.len() > ANSWER_BYTES {
            return Err(Error::new(
                Code::LimitExceeded,
                format!("An answer takes at most {ANSWER_BYTES} bytes."),
            )
            .hint("Copy only the key or code."));
        }
        // Copying from a page or a file brings these along.
        let text = typed.trim_matches(|it: char| it.is_whitespace() || matches!(it, '\u{feff}' | '\u{200b}'));
        match self.r#type {
            SignInQuestionType::Select if self.options.iter().any(|option| option.id == *typed) => {
                Ok(Secret(typed.clone()))
            }
            SignInQuestionType::Select => Err(Error::invalid("That is not one of the choices.")),
            // Some may be left blank.
            SignInQuestionType::Text => Ok(Secret(text.into())),
            _ if text.is_empty() => Err(Error::invalid("The answer is empty.").hint("Paste it again.")),
            SignInQuestionType::Secret if method == SignInMethod::Key => literal_key(text),
            _ => Ok(Secret(text.into())),
        }
    }
}

/// Pi runs a stored key that starts with `!`, and expands `$NAME` in it, unless they are escaped.
fn literal_key(key: &str) -> Result<Secret> {
    let is_variable = |name: &str| name.ends_with("_KEY") || name.ends_with("_TOKEN");
    let fault = if !key.bytes().all(|byte| byte.is_ascii_graphic()) {
        "a space, a line break or a character that no key has"
    } else if key.starts_with(['"', '\'']) {
        "quotation marks around it"
    } else if key.split_once('=').is_some_and(|(name, _)| is_variable(name)) {
        "a variable's name in front of it"
    } else {
        let escape = if key.starts_with('!') { "$" } else { "" };
        return Ok(Secret(format!("{escape}{}", key.replace('$', "$$"))));
    };
    Err(Error::invalid(format!("The key has {fault}.")).hint("Paste the key alone."))
}
