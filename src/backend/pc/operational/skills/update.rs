//! Updating a skill without losing the user's edits. A plan is not stored: its id names both sides,
//! so the update works it out again and knows whether it is still the one that the user saw.

use std::sync::Arc;

use super::Skills;
use crate::{
    domain::{
        error::{Code, Error, Result},
        merge::{Merge, Tree, Unsettled},
        protocol::{
            merge::{MergeFile, MergeResolution},
            skills::{InstalledSkill, SkillUpdatePlan},
        },
        skills::{
            SKILL_FILE,
            front_matter::FrontMatter,
            installation::Slot,
            package::{Package, content_hash},
        },
    },
    infrastructure::skills::store::{LocalSides, Managed},
};

struct Plan {
    /// The incoming content hash, a slash, and the hashes of the two local sides.
    id: String,
    merge: Merge,
    ours: Tree,
}

impl Skills {
    pub async fn plan_update(
        self: &Arc<Self>,
        installation_id: &str,
    ) -> Result<(SkillUpdatePlan, Vec<MergeFile>)> {
        let slot = Slot::from_id(installation_id)?;
        let skill = self.blocking(move |skills| skills.installed(&slot)).await?;
        let package =
            self.downloads.latest(&self.catalog, &skill.manifest.provider, &skill.manifest.skill_id).await?;
        self.blocking(move |skills| {
            let plan = skills.plan(&skill, &package)?;
            let files = plan.merge.files();
            let summary = SkillUpdatePlan {
                plan_id: plan.id,
                name: skill.slot.name,
                up_to_date: files.is_empty() && package.content_hash == skill.manifest.content_hash,
                from_revision: skill.manifest.revision,
                to_revision: package.revision.clone(),
                file_count: files.len(),
            };
            Ok((summary, files))
        })
        .await
    }

    pub async fn update(
        self: &Arc<Self>,
        installation_id: &str,
        plan_id: String,
        resolutions: Vec<MergeResolution>,
    ) -> Result<InstalledSkill> {
        let slot = Slot::from_id(installation_id)?;
        let Managed { slot, manifest, .. } = self.blocking(move |skills| skills.installed(&slot)).await?;
        let (incoming_hash, _) = plan_id.split_once('/').ok_or_else(outdated)?;
        let package = self
            .downloads
            .exactly(&self.catalog, &manifest.provider, &manifest.skill_id, incoming_hash)
            .await?;
        self.change(move |skills| {
            let updated =
                skills.merge_in(skills.installed(&slot)?, &package, Some(&plan_id), &resolutions)?;
            Ok(skills.describe(&updated))
        })
        .await
    }

    pub(super) fn merge_in(
        &self,
        skill: Managed,
        package: &Package,
        plan_id: Option<&str>,
        resolutions: &[MergeResolution],
    ) -> Result<Managed> {
        let plan = self.plan(&skill, package)?;
        if plan_id.is_some_and(|id| id != plan.id) {
            return Err(outdated());
        }
        let merged = plan.merge.settle(resolutions).map_err(unsettled)?;
        let main = merged.get(SKILL_FILE).map(|it| FrontMatter::parse(&it.bytes));
        let flaw = main.map_or_else(|| Some("is missing".to_owned()), |it| it.err().map(|it| it.to_string()));
        if let Some(flaw) = flaw {
            return Err(Error::new(
                Code::SkillInvalid,
                format!("Nothing was changed: the merged `SKILL.md` {flaw}."),
            )
            .hint("Settle its conflicts another way, or repair the file on the computer."));
        }
        self.store.update(skill, package, &plan.ours, &merged)
    }

    fn plan(&self, skill: &Managed, package: &Package) -> Result<Plan> {
        let LocalSides { base, ours } = self.store.local_sides(skill, package)?;
        let mut merge = Merge::new(&base, &ours, &package.files);
        // Two edits that are far apart can still clash as YAML, such as one key added twice.
        if merge.merged(SKILL_FILE).is_some_and(|it| FrontMatter::parse(&it.bytes).is_err()) {
            merge.reopen(SKILL_FILE);
        }
        let id = format!("{}/{}/{}", package.content_hash, content_hash(&base), content_hash(&ours));
        Ok(Plan { id, merge, ours })
    }
}

fn outdated() -> Error {
    Error::new(Code::SkillConflict, "The skill was changed on the computer since this update was shown.")
        .hint("Nothing was overwritten. Review the update again.")
}

fn unsettled(cause: Unsettled) -> Error {
    let (code, hint) = match cause {
        Unsettled::Open(_) => (Code::SkillConflict, "Open the update in Regy's app and choose what to keep."),
        Unsettled::Markers(_) => {
            (Code::SkillConflict, "Remove the lines that start with `<<<<<<<` or `>>>>>>>`.")
        }
        Unsettled::FileAndFolder(_) => {
            (Code::SkillConflict, "Rename yours on the computer, then update again.")
        }
        Unsettled::Mismatch(_) => (Code::InvalidMessage, "Review the update again."),
    };
    Error::new(code, format!("Nothing was changed: {cause}.")).hint(hint)
}
