//! `read`, `dupes` and `tiles`.

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    time::Duration,
};

use gridsym::{
    FileReader, Raster,
    dupes::{self as library, Copies, Files, Progress},
    internal::python::{Array, CellSize, Comparable, Plane, Scalar, of_array},
    tiles::{Allow, Cutter},
};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::{
    errors::{choose, file_error, value_error},
    grid::{Borrowed, Grid},
};

/// The bytes; NumPy's name for their type; rows, columns and channels; whether it is an image; and
/// whether the file holds more.
type Contents<'py> = (Bound<'py, PyArray1<u8>>, String, (usize, usize, usize), bool, bool);

#[pyfunction]
pub fn read(py: Python<'_>, path: PathBuf, stored: bool) -> PyResult<Contents<'_>> {
    let read = || {
        let raster = FileReader::default().stored(stored).read(&path)?;
        Ok((raster.samples()?, raster))
    };
    let (samples, raster): (_, Raster) =
        py.detach(read).map_err(|error| file_error(&path, &error))?;
    let (shape, is_image, has_more) = (
        (raster.height(), raster.width(), samples.channels()),
        raster.is_image(),
        raster.has_more(),
    );
    drop(raster);
    Ok((
        PyArray1::from_slice(py, samples.as_bytes()),
        samples.number_type(),
        shape,
        is_image,
        has_more,
    ))
}

#[derive(FromPyObject)]
pub enum Item<'py> {
    Array(Borrowed<'py>),
    Path(PathBuf),
}

/// The fields of Python's `Copy`, in their order.
type Copy = (usize, Option<PathBuf>, &'static str, f64, usize, usize);
/// The groups, and what to warn of.
type Found = (Vec<Vec<Copy>>, Vec<String>);

#[pyfunction]
pub fn dupes_under(py: Python, folders: Vec<PathBuf>, likeness: Option<f64>) -> PyResult<Found> {
    let files = py.detach(|| Files::under(&folders, FileReader::default()));
    find(py, &files, likeness)
}

#[pyfunction]
pub fn dupes_among(py: Python, items: Vec<Item>, likeness: Option<f64>) -> PyResult<Found> {
    let mut files = Files::new(FileReader::default());
    for item in &items {
        match item {
            Item::Path(path) => files.push(path),
            Item::Array(array) => {
                let grid = array.grid()?;
                files.push_with(move || of_array(grid.stacked(), grid.turn));
            }
        }
    }
    find(py, &files, likeness)
}

fn find(py: Python, files: &Files, likeness: Option<f64>) -> PyResult<Found> {
    let copies = py.detach(|| find_until_interrupted(files, likeness))?;
    let path = |file| files.path(file).map(PathBuf::from);
    let copy = |it: &library::Duplicate| {
        (it.file, path(it.file), it.transform.name(), it.likeness, it.width, it.height)
    };
    let groups = copies.groups().iter().map(|group| group.iter().map(copy).collect());

    let mut warnings = Vec::from_iter(
        files.skipped().iter().map(|(path, error)| format!("{}: {error}", path.display())),
    );
    for (file, error) in copies.unreadable() {
        let name = path(*file).map_or("an array".into(), |path| path.display().to_string());
        warnings.push(format!("{name}: {error}"));
    }
    Ok((groups.collect(), warnings))
}

struct Cancel(AtomicBool);

impl Progress for Cancel {
    fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Only this thread can see Ctrl-C, so it watches while others search.
fn find_until_interrupted(files: &Files, likeness: Option<f64>) -> PyResult<Copies> {
    // The threads of rayon's own pool would be missing in a Python process that forks.
    let pool = rayon::ThreadPoolBuilder::new().build().map_err(std::io::Error::other)?;
    let (cancel, (sender, receiver)) = (&Cancel(AtomicBool::new(false)), mpsc::channel());
    let outcome = pool.in_place_scope(|scope| {
        scope.spawn(move |_| drop(sender.send(library::find(files, likeness, cancel))));
        loop {
            match receiver.recv_timeout(Duration::from_millis(50)) {
                Err(RecvTimeoutError::Timeout) => {
                    Python::attach(|py| py.check_signals())
                        .inspect_err(|_| cancel.0.store(true, Relaxed))?;
                }
                received => return PyResult::Ok(received.ok()),
            }
        }
    });
    Ok(outcome?.expect("a panic of the search has ended the scope"))
}

#[pyfunction]
pub fn usual_likeness() -> f64 {
    library::USUAL_LIKENESS
}

pub type Numbers<'py> = Bound<'py, PyArray1<usize>>;

/// For each place in reading order, its tile and the number of its transform.
#[pyfunction]
pub fn tiles<'py>(
    py: Python<'py>,
    image: Borrowed,
    size: (usize, usize),
    allow: &str,
) -> PyResult<(Numbers<'py>, Numbers<'py>)> {
    let (grid, allow) = (image.grid()?, choose(&Allow::NAMED, allow)?);
    let (tiles, transforms): (Vec<_>, Vec<_>) = py.detach(|| {
        let mut cutter = Cutter::new(size.0, size.1);
        cutter.add(&as_image(&grid)?).map_err(value_error)?;
        let cut = cutter.finish().map_err(value_error)?;
        let tileset = cut.tileset(allow).map_err(value_error)?;
        PyResult::Ok(tileset.map(0).map(|it| (it.class, it.transform as usize)).unzip())
    })?;
    Ok((tiles.into_pyarray(py), transforms.into_pyarray(py)))
}

/// Only images are cut. So in an array that is none, each different cell gets a colour of its own.
fn as_image(grid: &Grid) -> PyResult<Raster> {
    let raster = of_array(grid.stacked(), grid.turn).map_err(value_error)?;
    if raster.is_image() {
        return Ok(raster);
    }
    let comparable = Comparable::of_arrays(&[grid.stacked()]).map_err(value_error)?;
    let (cells, mut numbers, mut colours) = (comparable.grid(0), HashMap::new(), Vec::new());
    for cell in cells.into_rows().flat_map(|row| row.chunks(cells.cell().bytes_for(1))) {
        let next = numbers.len() as u64;
        colours.extend(&numbers.entry(cell).or_insert(next).to_le_bytes()[..6]);
    }
    let scalar = Scalar::of_numpy(">u2").expect("a type that exists");
    of_array(
        Array { plane: Plane::new(&colours, CellSize::of_bytes(6), grid.size), scalar },
        grid.turn,
    )
    .map_err(value_error)
}
