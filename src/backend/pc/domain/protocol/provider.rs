//! Model providers, and signing in to them through Pi. No reply holds a credential.

use super::wire;

wire! {
    #[serde(tag = "type", deny_unknown_fields)]
    pub enum ProviderRequest {
        #[serde(rename = "provider.list")]
        List,
        /// Removes the stored credential, and is answered with the new list.
        #[serde(rename = "provider.forget")]
        Forget { provider: String },
        /// Begins a sign-in, in place of this device's last, and sends its state until it is done or
        /// fails. It outlasts the connection: a phone drops that while the provider's page is open.
        #[serde(rename = "provider.signIn")]
        SignIn { provider: String, method: SignInMethod },
        /// Takes up the states of a sign-in that this device began.
        #[serde(rename = "provider.follow")]
        Follow { sign_in_id: String },
        /// After a refusal the question stays open.
        #[serde(rename = "provider.answer")]
        Answer { sign_in_id: String, question_id: u32, answer: Secret },
        #[serde(rename = "provider.cancel")]
        Cancel { sign_in_id: String },
    }

    #[serde(tag = "type")]
    pub enum ProviderReply {
        #[serde(rename = "provider.listed")]
        Listed { providers: Vec<Provider> },
        #[serde(rename = "provider.signIn")]
        SignIn(SignInState),
    }

    pub struct Provider {
        pub id: String,
        pub name: String,
        /// Empty when it can only be set up outside Pi.
        pub methods: Vec<OfferedMethod>,
        /// What Pi's `auth.json` holds for it.
        pub stored: Option<SignInMethod>,
        /// Pi has a credential for it. Only the provider knows whether that is valid.
        pub usable: bool,
        /// Where a credential that is not stored comes from, such as a variable's name.
        pub supplied_by: Option<String>,
    }

    pub struct OfferedMethod {
        pub method: SignInMethod,
        pub label: String,
    }

    #[derive(Copy, Eq)]
    pub enum SignInMethod {
        Key,
        /// OAuth.
        Account,
    }

    #[derive(Default)]
    pub struct SignInState {
        pub sign_in_id: String,
        /// The latest of each kind.
        pub notices: Vec<SignInNotice>,
        pub question: Option<SignInQuestion>,
        /// The credential is stored. This is the last state.
        pub done: bool,
    }

    /// In Pi's own words and shapes. A client opens only `http` and `https` addresses.
    #[serde(tag = "type")]
    pub enum SignInNotice {
        Info {
            message: String,
            #[serde(default)]
            links: Vec<SignInLink>,
        },
        #[serde(rename = "auth_url")]
        AuthUrl { url: String, instructions: Option<String> },
        #[serde(rename = "device_code")]
        DeviceCode { user_code: String, verification_uri: String },
        Progress { message: String },
    }

    pub struct SignInLink {
        pub url: String,
        pub label: Option<String>,
    }

    pub struct SignInQuestion {
        pub id: u32,
        pub r#type: SignInQuestionType,
        pub message: String,
        pub placeholder: Option<String>,
        /// Those of a `select`, which is answered with an option's id.
        #[serde(default)]
        pub options: Vec<SignInOption>,
    }

    #[derive(Copy, Eq)]
    pub enum SignInQuestionType {
        Text,
        Secret,
        Select,
        #[serde(rename = "manual_code")]
        ManualCode,
    }

    pub struct SignInOption {
        pub id: String,
        pub label: String,
        pub description: Option<String>,
    }
}

/// Text that must never be logged or sent back.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS, schemars::JsonSchema)]
pub struct Secret(pub String);

impl std::fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Secret")
    }
}
