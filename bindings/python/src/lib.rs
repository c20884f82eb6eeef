//! The library, for Python: convert, call, convert. Transforms cross by name.

mod grid;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    use std::{
        ffi::OsString,
        fmt::Display,
        io::{self, Write},
    };

    use gridsym::{
        Transform, TransformSet, contest,
        internal::{
            self,
            python::{self as library, Allow, Comparable, OutOfMemory, PlaneClasses, Tool},
        },
    };
    use numpy::{IntoPyArray, PyArray1, PyArrayMethods};
    use pyo3::{
        exceptions::{PyMemoryError, PyValueError},
        prelude::*,
    };

    use crate::grid::{Borrowed, Grid};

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

    fn value_error(cause: impl Display) -> PyErr {
        PyValueError::new_err(cause.to_string())
    }

    fn parse(name: &str) -> PyResult<Transform> {
        name.parse().map_err(value_error)
    }

    fn choose<T: Copy>(named: &[(&str, T)], name: &str) -> PyResult<T> {
        match named.iter().find(|choice| choice.0 == name) {
            Some(choice) => Ok(choice.1),
            None => {
                let names = Vec::from_iter(named.iter().map(|choice| choice.0));
                Err(value_error(format!("{name:?} is not one of {}", names.join(", "))))
            }
        }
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
        let stored = run(py, before.bytes.len(), || {
            let mut common = TransformSet::ALL;
            for (a, b) in before.layers().zip(after.layers()) {
                common &= library::matches_by_value(a, b)?;
            }
            Ok(common)
        })?;
        let seen: TransformSet =
            stored.iter().map(|it| before.turn.inverse().then(it).then(after.turn)).collect();
        Ok(seen.iter().map(Transform::name).collect())
    }

    type Candidate = (&'static str, usize, Option<(usize, usize)>, f64);

    /// Those whose shape fits, in the usual order. Each grid must have one layer.
    #[pyfunction]
    fn candidates(py: Python, before: Borrowed, after: Borrowed) -> PyResult<Vec<Candidate>> {
        let (before, after) = (before.grid()?, after.grid()?);
        let mut all = run(py, before.bytes.len(), || {
            Ok(library::candidates(&Comparable::of_numbers(
                &[before.stacked(), after.stacked()],
                false,
            )?))
        })?;
        let seen =
            |it: &library::Candidate| before.turn.inverse().then(it.transform()).then(after.turn);
        all.sort_by_key(seen);
        let convert = |it: &library::Candidate| {
            let first = it.difference.first.map(|(x, y)| (y, x));
            (seen(it).name(), it.difference.differing, first, it.mean_error.unwrap_or(0.0))
        };
        Ok(all.iter().map(convert).collect())
    }

    /// `out` must have the size of the result, and not overlap `grid`.
    #[pyfunction]
    fn apply(py: Python, name: &str, grid: Borrowed, out: Bound<PyArray1<u8>>) -> PyResult<()> {
        let (grid, mut out) = (grid.grid()?, out.try_readwrite()?);
        let (transform, out) = (grid.turn.then(parse(name)?), out.as_slice_mut()?);
        run(py, out.len(), || {
            for (layer, target) in grid.layers().zip(out.chunks_mut(grid.layer_len())) {
                let size = transform.map_size(layer.plane.size());
                library::apply(
                    transform,
                    layer.plane,
                    library::Plane::new(target, layer.plane.cell(), size),
                );
            }
            Ok(())
        })
    }

    type Numbers<'py> = Bound<'py, PyArray1<usize>>;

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
                Comparable::of_numbers(&Vec::from_iter(grids.iter().map(Grid::stacked)), false)?;
            let mut classes = PlaneClasses::new(comparable.grid(0).cell(), allowed);
            for (index, grid) in grids.iter().enumerate() {
                for layer in 0..grid.layers {
                    let member = classes
                        .insert(comparable.grid(index).crop((0, layer * grid.size.1), grid.size));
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
