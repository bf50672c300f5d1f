//! Finding skills in a marketplace, and installing, updating and removing them.

use super::{
    merge::{MergeFile, MergeResolution},
    wire,
};

wire! {
    #[serde(tag = "type", deny_unknown_fields)]
    pub enum SkillsRequest {
        #[serde(rename = "skills.providers")]
        Providers,
        /// A blank query browses. `limit` is 1 to 100.
        #[serde(rename = "skills.search")]
        Search {
            #[ts(optional = nullable)]
            provider: Option<String>,
            #[ts(optional = nullable)]
            query: Option<String>,
            limit: u32,
            offset: u32,
        },
        /// Downloads and checks a skill, and installs nothing.
        #[serde(rename = "skills.preview")]
        Preview { provider: String, skill_id: String },
        /// One file of a previewed skill.
        #[serde(rename = "skills.preview.file")]
        PreviewFile { provider: String, skill_id: String, content_hash: String, path: String },
        /// Answered twice: at once from the skill folders, then with Pi's own account.
        #[serde(rename = "skills.installed.list")]
        List {
            /// Where Pi is asked. By default, the home folder.
            #[ts(optional = nullable)]
            workspace: Option<String>,
            /// Also list the skills of `workspaces`, which holds at most 64.
            #[serde(default)]
            #[ts(as = "Option<bool>", optional)]
            include_all: bool,
            #[serde(default)]
            #[ts(as = "Option<Vec<String>>", optional)]
            workspaces: Vec<String>,
            /// Only the first answer, with no Pi started.
            #[serde(default)]
            #[ts(as = "Option<bool>", optional)]
            folders_only: bool,
        },
        #[serde(rename = "skills.install")]
        Install {
            provider: String,
            skill_id: String,
            scope: SkillScope,
            /// Present exactly for the workspace scope.
            #[ts(optional = nullable)]
            workspace: Option<String>,
            /// Update the skill if it is installed, unless that conflicts with the user's edits.
            confirm_update: bool,
            /// From a preview: install what was read, or nothing.
            #[ts(optional = nullable)]
            content_hash: Option<String>,
        },
        /// Changes nothing. Answered by `skills.update.planned`, then a `skills.update.file` per change.
        #[serde(rename = "skills.update.plan")]
        PlanUpdate { installation_id: String },
        /// Refused when the skill has changed, on either side, since the plan was made.
        #[serde(rename = "skills.update")]
        Update { installation_id: String, plan_id: String, resolutions: Vec<MergeResolution> },
        #[serde(rename = "skills.uninstall")]
        Uninstall { installation_id: String },
        /// Trusts the workspace in Pi's own trust file, which covers its extensions and settings too.
        #[serde(rename = "skills.trust")]
        Trust { workspace: String },
    }

    #[serde(tag = "type")]
    pub enum SkillsReply {
        /// The default provider comes first.
        #[serde(rename = "skills.providers.listed")]
        Providers { providers: Vec<SkillProvider> },
        #[serde(rename = "skills.search.results")]
        Results { provider: String, query: String, items: Vec<CatalogSkill>, next_offset: Option<u32> },
        #[serde(rename = "skills.previewed")]
        Previewed(SkillPreview),
        /// `text` is null for a binary file.
        #[serde(rename = "skills.previewed.file")]
        PreviewedFile { path: String, text: Option<String> },
        #[serde(rename = "skills.installed.listed")]
        Listed(SkillListing),
        /// Also the answer to `skills.update`.
        #[serde(rename = "skills.installed")]
        Installed { item: InstalledSkill },
        #[serde(rename = "skills.update.planned")]
        Planned(SkillUpdatePlan),
        #[serde(rename = "skills.update.file")]
        PlannedFile { file: MergeFile },
        #[serde(rename = "skills.uninstalled")]
        Uninstalled {
            installation_id: String,
            /// Where a copy is kept, if the user had edited the skill.
            kept_at: Option<String>,
        },
    }

    pub struct SkillProvider {
        pub id: String,
        pub name: String,
        /// False while it lacks its token.
        pub configured: bool,
    }

    pub struct CatalogSkill {
        pub id: String,
        pub name: String,
        pub description: String,
        pub author: Option<String>,
        pub source_url: String,
        pub repository_url: Option<String>,
        /// Stars or installs, whichever the provider counts.
        pub popularity: Option<u64>,
        pub updated_at: Option<String>,
    }

    pub struct SkillPreview {
        pub name: String,
        pub description: String,
        pub compatibility: Option<String>,
        pub source: String,
        pub revision: String,
        pub content_hash: String,
        pub files: Vec<SkillFile>,
        /// The whole of `SKILL.md`.
        pub instructions: String,
    }

    pub struct SkillFile {
        pub path: String,
        pub size: u64,
        pub executable: bool,
    }

    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum SkillScope {
        Global,
        Workspace,
    }

    pub struct SkillListing {
        /// Global before workspace, then by name; of two with one name, the managed one first.
        pub items: Vec<InstalledSkill>,
        pub truncated: bool,
        /// False in the first answer, which lacks the skills of Pi's packages and settings.
        pub complete: bool,
        /// Why Pi could not be asked.
        pub pi_failure: Option<String>,
    }

    pub struct InstalledSkill {
        pub installation_id: String,
        pub name: String,
        pub description: String,
        pub scope: SkillScope,
        pub workspace: Option<String>,
        /// The profile that brings it.
        pub profile: Option<String>,
        /// Installed by Regy. Only then are the fields from `provider` to `installedAt` set.
        pub managed: bool,
        pub origin: SkillOrigin,
        pub provider: Option<String>,
        pub skill_id: Option<String>,
        pub source: Option<String>,
        pub content_hash: Option<String>,
        pub installed_at: Option<String>,
        /// The skill's Markdown file.
        pub path: String,
        /// A managed skill's folder differs from what was downloaded.
        pub edited: bool,
        pub status: SkillStatus,
    }

    #[derive(Copy, Eq)]
    pub enum SkillOrigin {
        Regy,
        Pi,
    }

    /// Whether Pi loads a skill, and why not.
    #[serde(tag = "state")]
    pub enum SkillStatus {
        Active,
        /// It belongs to a workspace that Pi does not trust.
        Untrusted { workspace: String },
        /// Another skill of the same name, in the file `by`, comes first.
        Shadowed { by: String },
        Invalid { reason: String },
        /// Pi's settings or arguments leave it out.
        Disabled,
    }

    pub struct SkillUpdatePlan {
        pub plan_id: String,
        pub name: String,
        /// The provider has nothing that the installed download lacks.
        pub up_to_date: bool,
        pub from_revision: String,
        pub to_revision: String,
        /// How many `skills.update.file` messages follow.
        pub file_count: usize,
    }
}
