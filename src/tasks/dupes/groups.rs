//! Groups of copies.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use crate::{FileError, Raster, Transform, engine::Size, files::raster::Format};

/// What [`find`](super::find) has found.
#[derive(Default)]
pub struct Copies {
    pub(crate) groups: Vec<Group>,
    pub(crate) unreadable: Vec<(usize, FileError)>,
    pub(crate) seen: Seen,
}

impl Copies {
    /// The groups of two or more. Files stand in the order of their numbers, and groups in that of their first files.
    pub fn groups(&self) -> &[Vec<Duplicate>] {
        &self.groups
    }

    /// The numbers of the files that could not be read, with the cause.
    pub fn unreadable(&self) -> &[(usize, FileError)] {
        &self.unreadable
    }
}

pub type Group = Vec<Duplicate>;

/// A file, and how it stands to the first of its group.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Duplicate {
    /// Its number among the [`Files`](super::Files).
    pub file: usize,
    /// It turns the first into this one.
    pub transform: Transform,
    /// It goes from 0 to 1, and only an exact copy has 1.
    pub likeness: f64,
    /// Its columns, as it is shown.
    pub width: usize,
    /// Its rows, as it is shown.
    pub height: usize,
}

impl Duplicate {
    /// Its size is filled in when the search is over.
    pub(super) fn exact(file: usize, transform: Transform) -> Self {
        Self { file, transform, likeness: 1.0, width: 0, height: 0 }
    }
}

/// What the user should know about how the files were read. Files are known by their numbers.
#[derive(Default)]
pub struct Seen {
    pub has_jpeg: bool,
    pub turned_by_exif: BTreeSet<usize>,
    pub with_more: BTreeSet<usize>,
    /// These images are too small or too plain to be judged by their looks.
    pub only_exact: BTreeSet<usize>,
    /// These arrays have more channels than a picture does, so each may be a stack of pictures.
    pub stacks: BTreeSet<usize>,
    pub(super) has_images: bool,
    pub numbers: BTreeSet<usize>,
    pub(super) sizes: HashMap<usize, Size>,
}

impl Seen {
    pub(super) fn note(&mut self, file: usize, raster: &Raster, orientation: Transform) {
        self.has_jpeg |= raster.format() == Some(Format::Jpeg);
        self.has_images |= raster.is_image();
        self.sizes.insert(file, raster.cells.size().after(orientation));
        self.turned_by_exif.extend((orientation != Transform::Identity).then_some(file));
        self.with_more.extend(raster.has_more().then_some(file));
        if let Some(array) = raster.array() {
            self.numbers.insert(file);
            self.stacks.extend((array.channels() > 4).then_some(file));
        }
    }
}

/// Joins each group of `arrays` to at most one image, which like all its exact copies stores those numbers.
/// Images with equal samples may differ in their palettes, and equal images may differ in their samples.
pub fn join_arrays(
    groups: Vec<Group>,
    by_samples: &[Group],
    arrays: &BTreeSet<usize>,
) -> Vec<Group> {
    let mut group_of = HashMap::default();
    for group in &groups {
        group_of.extend(group.iter().map(|member| (member.file, (group, member.likeness))));
    }
    let mut links = Vec::new();
    for alike in by_samples {
        let is_alike = |it: &Duplicate| alike.binary_search_by_key(&it.file, |it| it.file).is_ok();
        let fits = |image: &Duplicate| match group_of.get(&image.file) {
            // Exact copies of each other have one likeness to the first.
            Some(&(group, own)) => group.iter().filter(|it| it.likeness == own).all(is_alike),
            None => true,
        };
        if let Some(array) = alike.iter().find(|it| arrays.contains(&it.file))
            && let Some(image) = alike.iter().find(|it| !arrays.contains(&it.file) && fits(it))
        {
            let transform = array.transform.inverse().then(image.transform);
            links.push(vec![*array, Duplicate { transform, ..*image }]);
        }
    }
    join(groups.into_iter().chain(links))
}

/// Makes one group of any that share a file, and puts all in order. These are the connected
/// components of a graph, in which each file is linked with the first of its group. A file's
/// likeness is the least on its way from the new first.
pub fn join(groups: impl IntoIterator<Item = Group>) -> Vec<Group> {
    let mut links = BTreeMap::<usize, Vec<Duplicate>>::new();
    for group in groups {
        let first = group[0].file;
        for &member in &group[1..] {
            links.entry(first).or_default().push(member);
            let back = Duplicate { file: first, transform: member.transform.inverse(), ..member };
            links.entry(member.file).or_default().push(back);
        }
    }
    let mut joined = Vec::new();
    while let Some((&first, _)) = links.first_key_value() {
        let (mut group, mut reached) =
            (Group::new(), vec![Duplicate::exact(first, Transform::Identity)]);
        while let Some(member) = reached.pop() {
            let Some(onward) = links.remove(&member.file) else { continue };
            reached.extend(onward.iter().map(|link| Duplicate {
                transform: member.transform.then(link.transform),
                likeness: member.likeness.min(link.likeness),
                ..*link
            }));
            group.push(member);
        }
        group.sort_by_key(|member| member.file);
        joined.push(group);
    }
    joined
}

#[cfg(test)]
mod tests;
