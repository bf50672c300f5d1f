//! Browsing, downloading and uploading. The disk is only ever touched off the async threads.

use std::{path::PathBuf, sync::Arc};

use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};

use crate::{
    domain::{
        error::Result,
        protocol::file::{FileInfo, FileReply},
    },
    infrastructure::{
        files::{self, download::Download, place::Place, upload::Upload},
        folders::Folders,
    },
    operational::blocking::blocking,
};

/// An upload is written, and reported, in steps of about this size.
const UPLOAD_STEP_BYTES: usize = 256 * 1024;

pub struct Files {
    folders: Arc<Folders>,
}

impl Files {
    pub fn new(folders: Arc<Folders>) -> Self {
        Self { folders }
    }

    pub async fn list(&self, path: String) -> Result<FileReply> {
        self.at(path, |place, folders| files::listing::list(&place, folders)).await
    }

    pub async fn make_folder(&self, path: String) -> Result<()> {
        self.at(path, |place, _| place.make_folder()).await
    }

    /// The bytes are read as the stream is pulled.
    pub async fn read(
        &self,
        path: String,
        offset: u64,
        length: Option<u64>,
        version: Option<String>,
    ) -> Result<(FileInfo, impl Stream<Item = Result<Bytes>> + Send + use<>)> {
        let open = move |place, folders: &Folders| Download::open(&place, folders, offset, length, version);
        let download = self.at(path, open).await?;
        let info = download.info().clone();
        let next =
            |mut download: Download| blocking(move || Ok(download.next_part()?.map(|part| (part, download))));
        Ok((info, stream::try_unfold(download, next)))
    }

    /// Stores `parts` as the stream is pulled. Dropping it early leaves nothing behind.
    pub async fn write<Parts: Stream<Item = Result<Bytes>> + Send + Unpin>(
        &self,
        path: String,
        size: u64,
        replace: bool,
        parts: Parts,
    ) -> Result<impl Stream<Item = Result<FileReply>> + Send + use<Parts>> {
        let upload = self.at(path, move |place, _| Upload::begin(place, size, replace)).await?;
        let steps = stream::try_unfold(Some((upload, parts.fuse())), |state| async move {
            let Some((mut upload, mut parts)) = state else { return Ok(None) };
            let mut step = Vec::new();
            while step.len() < UPLOAD_STEP_BYTES
                && let Some(part) = parts.next().await
            {
                step.extend_from_slice(&part?);
            }
            if step.is_empty() {
                return Ok(Some((FileReply::Written { file: blocking(|| upload.finish()).await? }, None)));
            }
            let (received, upload) = blocking(move || upload.append(&step).map(|sum| (sum, upload))).await?;
            Ok(Some((FileReply::Progress { received }, Some((upload, parts)))))
        });
        Ok(stream::iter([Ok(FileReply::Progress { received: 0 })]).chain(steps))
    }

    async fn at<T: Send + 'static>(
        &self,
        path: String,
        work: impl FnOnce(Place, &Folders) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let folders = self.folders.clone();
        blocking(move || work(Place::find(&PathBuf::from(path), &folders)?, &folders)).await
    }
}
