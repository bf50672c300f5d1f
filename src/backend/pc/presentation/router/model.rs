//! Requests about models.

use super::{Outputs, one};
use crate::{
    domain::{
        error::Result,
        protocol::model::{ModelReply, ModelRequest},
    },
    operational::models::{Catalog, Models},
};

pub(super) async fn route(models: &Models, ModelRequest::List: ModelRequest) -> Result<Outputs> {
    let Catalog { models, default_model, default_thinking_level } = models.list().await?;
    Ok(one(ModelReply::Listed { models, default_model, default_thinking_level }))
}
