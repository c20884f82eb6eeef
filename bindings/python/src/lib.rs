//! The library, for Python: convert, call, convert. Transforms cross by name.

mod errors;
mod grid;
mod pictures;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    use std::{
        ffi::OsString,
        io::{self, Write},
    };

    use gridsym::{
        Transform, TransformSet, contest,
        internal::{
            self,
            python::{
                self as library, Comparable, Measurement, OutOfMemory, PlaneClasses, Point,
                Tolerance, Tool,
            },
        },
        tiles::Allow,
    };
    use numpy::{IntoPyArray, PyArray1, PyArrayMethods};
    use pyo3::{exceptions::PyMemoryError, prelude::*};

    #[pymodule_export]
    use crate::pictures::{dupes_among, dupes_under, read, tiles, usual_likeness};
    use crate::{
        errors::{choose, value_error},
        grid::{Borrowed, Grid},
        pictures::Numbers,
    };

    /// Handing over the GIL would cost more than a smaller job.
    const LONG_JOB_BYTES: usize = 32 << 10;

    fn run<T: Send>(
        py: Python,
        bytes: usize,
        job: impl FnOnce() -> Result<T, OutOfMemory> + Send,
    ) -> PyResult<T> {
        let result = if bytes < LONG_JOB_BYTES { job() } else { py.detach(job) };
        result.map_err(|error| PyMemoryError::new_err(error.to_string()))
    }

    fn parse(name: &str) -> PyResult<Transform> {
        name.parse().map_err(value_error)
    }

    #[pyfunction]
    fn usual_name(name: &str) -> PyResult<&'static str> {
        Ok(parse(name)?.name())
    }

    #[pyfunction]
    fn then(first: &str, second: &str) -> PyResult<&'static str> {
        Ok(parse(first)?.then(parse(second)?).name())
    }

    #[pyfunction]
    fn inverse(name: &str) -> PyResult<&'static str> {
        Ok(parse(name)?.inverse().name())
    }

    #[pyfunction]
    fn spell(name: &str, tool: &str) -> PyResult<String> {
        Ok(choose(&Tool::NAMED, tool)?.spell(parse(name)?))
    }

    #[pyfunction]
    fn swaps_axes(name: &str) -> PyResult<bool> {
        Ok(parse(name)?.swaps_axes())
    }

    #[pyfunction]
    fn matches(py: Python, before: Borrowed, after: Borrowed) -> PyResult<Vec<&'static str>> {
        let (before, after) = (before.grid()?, after.grid()?);
        let common = run(py, before.bytes.len(), || {
            let mut common = TransformSet::ALL;
            for (a, b) in before.layers().zip(after.layers()) {
                common &= library::matches_by_value(a, b, [before.turn, after.turn])?;
            }
            Ok(common)
        })?;
        Ok(common.iter().map(Transform::name).collect())
    }

    /// The two must have as many layers.
    fn rank(py: Python, before: &Grid, after: &Grid) -> PyResult<Vec<Measurement>> {
        run(py, before.bytes.len(), || {
            let arrays = [before.stacked(), after.stacked()];
            let both = match before.is_text {
                true => Comparable::of_strings(arrays.map(|array| array.plane)),
                false => Comparable::of_arrays(&arrays)?,
            };
            Ok(library::rank(&both, before.layers, [before.turn, after.turn]))
        })
    }

    #[pyfunction]
    fn matches_within(
        py: Python,
        before: Borrowed,
        after: Borrowed,
        tolerance: f64,
    ) -> PyResult<Vec<&'static str>> {
        let refusal = || value_error(format!("tolerance must be 0 or more, not {tolerance}"));
        let tolerance = Tolerance::new(tolerance).ok_or_else(refusal)?;
        let ranked = rank(py, &before.grid()?, &after.grid()?)?;
        Ok(tolerance.matches(&ranked).into_iter().map(Transform::name).collect())
    }

    /// The fields of Python's `Difference`, in their order.
    type Difference = (&'static str, usize, Option<(usize, usize)>, Option<f64>);

    #[pyfunction]
    fn closest(py: Python, before: Borrowed, after: Borrowed) -> PyResult<Option<Difference>> {
        let ranked = rank(py, &before.grid()?, &after.grid()?)?;
        Ok(ranked.first().map(|&Measurement { difference, mean_error }| {
            let row_and_column = difference.first.map(|(x, y)| (y, x));
            (difference.transform.name(), difference.differing, row_and_column, mean_error)
        }))
    }

    /// `out` must have the size of the result, and not overlap `grid`.
    #[pyfunction]
    fn apply(py: Python, name: &str, grid: Borrowed, out: Bound<PyArray1<u8>>) -> PyResult<()> {
        let (grid, mut out) = (grid.grid()?, out.try_readwrite()?);
        let (transform, out) = (grid.turn.then(parse(name)?), out.as_slice_mut()?);
        run(py, out.len(), || {
            for (layer, target) in grid.layers().zip(out.chunks_mut(grid.layer_len())) {
                let size = layer.plane.size().after(transform);
                library::apply(
                    transform,
                    layer.plane,
                    library::Plane::new(target, layer.plane.cell(), size),
                );
            }
            Ok(())
        })
    }

    /// For each layer of each grid, its class and the number of its transform. No grid may be turned.
    #[pyfunction]
    fn classes<'py>(
        py: Python<'py>,
        grids: Vec<Borrowed>,
        allow: &str,
    ) -> PyResult<(Numbers<'py>, Numbers<'py>)> {
        let allowed = choose(&Allow::NAMED, allow)?.transforms();
        let grids: Vec<Grid> = grids.iter().map(Borrowed::grid).collect::<PyResult<_>>()?;
        let (mut labels, mut transforms) = (Vec::new(), Vec::new());
        run(py, grids.iter().map(|grid| grid.bytes.len()).sum(), || {
            if grids.is_empty() {
                return Ok(());
            }
            let comparable =
                Comparable::of_arrays(&Vec::from_iter(grids.iter().map(Grid::stacked)))?;
            let mut classes = PlaneClasses::new(comparable.grid(0).cell(), allowed);
            for (index, grid) in grids.iter().enumerate() {
                for layer in 0..grid.layers {
                    let corner = Point::new(0, layer * grid.size.height);
                    let member = classes.insert(comparable.grid(index).crop(corner, grid.size));
                    labels.push(member.class);
                    transforms.push(member.transform as usize);
                }
            }
            Ok(())
        })?;
        Ok((labels.into_pyarray(py), transforms.into_pyarray(py)))
    }

    #[pyfunction]
    fn solve(py: Python, text: &[u8]) -> PyResult<u8> {
        let answer = run(py, text.len(), || Ok(contest::solve(text)))?;
        Ok(answer.map_err(value_error)?.code())
    }

    #[pyfunction]
    fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
        let status = py.detach(|| internal::run_command(arguments));
        // Python's exit knows nothing of Rust's buffer.
        let _ = io::stdout().flush();
        status
    }
}
