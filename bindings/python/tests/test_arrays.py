"""The package against plain NumPy, over types, shapes and strides."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import gridsym

MOVES = {
    "identity": lambda a: a,
    "rot90cw": lambda a: np.rot90(a, -1),
    "rot180": lambda a: np.rot90(a, 2),
    "rot270cw": np.rot90,
    "flip-lr": np.fliplr,
    "flip-tb": np.flipud,
    "transpose": lambda a: a.swapaxes(0, 1),
    "transverse": lambda a: np.rot90(a, 2).swapaxes(0, 1),
}
NUMBERS = ["?", "i1", "u1", ">i2", "u4", "i8", ">u8", "f2", "f4", ">f8", "g"]
CELLS = [(), (1,), (3,), (2, 5), (0,)]


@pytest.fixture
def random():
    return np.random.default_rng(1205)


def pick(random, choices):
    return choices[random.integers(len(choices))]


def restrided(random, array):
    """The same values, elsewhere in memory."""
    how = random.integers(4)
    if how == 0:
        return np.asfortranarray(array)
    if how == 1:
        return np.repeat(array, 2, 1)[:, ::2]
    name = gridsym.Transform(pick(random, list(MOVES)))
    stored = MOVES[name.inverse()](array).copy()
    stored.flags.writeable = bool(how == 2)
    return MOVES[name](stored)


def pair(random, cell):
    """Often a match, often symmetric, often wrong in one cell."""
    shape = (*random.choice([0, 1, 2, 3, 3, 9, 9, 35], 2), *cell)
    before = (random.random(shape) < pick(random, [0, 0.05, 0.5])).astype(int)
    after = pick(random, list(MOVES.values()))(before).copy()
    if after.size and random.integers(2):
        after.flat[random.integers(after.size)] ^= 1
    return before, after


def expected_matches(before, after, names=MOVES):
    return [
        name
        for name in names
        if np.array_equal(MOVES[name](before), after, equal_nan=before.dtype.kind == "f")
    ]


@pytest.mark.parametrize("cell", CELLS)
def test_matches_and_apply_for_any_type_strides_and_axes(random, cell):
    for _ in range(400):
        before, after = pair(random, cell)
        types = pick(random, [NUMBERS, NUMBERS, ["U1", ">U4"], ["S1", "S3"]])
        axes = tuple(random.permutation(before.ndim)[:2])
        a, b = (
            restrided(random, np.moveaxis(it, (0, 1), axes).astype(pick(random, types)))
            for it in (before, after)
        )
        assert gridsym.matches(a, b, axes=axes) == expected_matches(before, after)

        name = pick(random, list(MOVES))
        result = gridsym.apply(name, a, axes=axes)
        expected = np.moveaxis(MOVES[name](before), (0, 1), axes).astype(a.dtype)
        assert np.array_equal(result, expected) and result.dtype == a.dtype
        assert result.flags.c_contiguous and not np.shares_memory(result, a)


@pytest.mark.parametrize("dtype", ["f2", "f4", ">f8"])
def test_zeros_and_nans_are_equal_whatever_their_sign(random, dtype):
    for _ in range(400):
        grids = (np.where(it, np.nan, 0.0) for it in pair(random, ()))
        before, after = (
            np.copysign(it, random.random(it.shape) - 0.05).astype(dtype) for it in grids
        )
        assert gridsym.matches(before, after) == expected_matches(before, after)


def test_large_integers_are_not_rounded():
    assert gridsym.matches([[2**53 + 1]], [[float(2**53)]]) == []
    assert gridsym.matches(np.uint64([[2**64 - 1]]), np.int64([[-1]])) == []


@pytest.mark.parametrize("cell", [(), (3,)])
def test_closest_and_tolerance(random, cell):
    for _ in range(300):
        before, after = pair(random, cell)
        ranked = []
        for name, move in MOVES.items():
            if move(before).shape == after.shape:
                errors = np.abs(move(before) - after)
                places = np.argwhere(errors.any(axis=2) if cell else errors).tolist()
                first = tuple(places[0]) if places else None
                ranked.append(
                    gridsym.Difference(name, len(places), first, errors.sum() / max(errors.size, 1))
                )
        ranked.sort(key=lambda it: (it.mean_error, it.differing))
        a, b = (restrided(random, it.astype(pick(random, NUMBERS))) for it in (before, after))
        assert gridsym.closest(a, b) == ranked[0]
        assert gridsym.matches(a, b, tolerance=0.1) == [
            it.transform for it in ranked if it.mean_error <= 0.1
        ]


@pytest.mark.parametrize(
    ("allow", "names"),
    [("all", list(MOVES)), ("lr", ["identity", "flip-lr"]), ("none", ["identity"])],
)
def test_classes(random, allow, names):
    stack = random.integers(0, 2, (150, 2, 2))
    mixed = [
        it.astype(pick(random, NUMBERS))
        for _ in range(60)
        for it in pair(random, pick(random, [(), (3,)]))
    ]
    for grids in (stack, np.asfortranarray(stack), mixed, [], stack[:0]):
        firsts, expected = [], []
        for grid in grids:
            found = [
                (label, name)
                for label, it in enumerate(firsts)
                for name in expected_matches(it, grid, names)
            ]
            expected.append(found[0] if found else (len(firsts), "identity"))
            firsts += [] if found else [grid]
        assert list(zip(*gridsym.classes(grids, allow=allow), strict=True)) == expected


def test_out_may_overlap_or_be_strided():
    for choose in (lambda a: a[:4, :4], lambda a: a[1:, 1:], lambda a: a[:4, :4].T):
        memory = np.arange(25).reshape(5, 5)
        expected, out = np.rot90(memory[:4, :4], -1).copy(), choose(memory)
        assert gridsym.apply("rot90cw", memory[:4, :4], out=out) is out
        assert np.array_equal(out, expected)
    batch = np.arange(32).reshape(2, 4, 4)
    assert np.array_equal(gridsym.apply("flip-lr", batch[0], out=batch[1]), batch[0, :, ::-1])


def test_a_turned_view_is_not_copied():
    planes = np.zeros((3, 500, 500))
    tracemalloc.start()
    assert len(gridsym.matches(planes[0].T, np.rot90(planes[1]))) == 8
    assert len(gridsym.matches(planes, planes[:, ::-1], axes=(1, 2))) == 8
    assert gridsym.closest(planes, planes.swapaxes(1, 2), axes=(1, 2)).differing == 0
    seemingly_first = planes.reshape(500, 500, 3).transpose(2, 0, 1)
    assert gridsym.matches(seemingly_first, seemingly_first, axes=(1, 2), tolerance=0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < planes[0].nbytes / 10


def test_threads_may_share_an_array(random):
    grid = random.random((400, 300))
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda name: gridsym.matches(grid, gridsym.apply(name, grid)), MOVES)
        assert list(found) == [[name] for name in MOVES]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gridsym.matches([1], [1]), "rows and columns"),
        (lambda: gridsym.matches([[1j]], [[1j]]), "complex"),
        (lambda: gridsym.matches([["a"]], [[1]]), "cannot be compared"),
        (lambda: gridsym.matches([[[1, 2]]], [[1]]), "different cells"),
        (lambda: gridsym.matches([[1]], [[1]], axes=(0, -2)), "two different axes"),
        (lambda: gridsym.matches([[1]], [[1]], tolerance=np.nan), "0 or more"),
        (lambda: gridsym.apply("rot90", [[1]]), "rot90ccw"),
        (lambda: gridsym.apply("rot90cw", [[1.0, 2]], out=np.zeros((1, 2))), "out has shape"),
        (lambda: gridsym.classes([], allow="some"), "flips"),
        (lambda: gridsym.Transform.ROT180.spell("gimp"), "numpy"),
        (lambda: gridsym.solve("3 @"), "line 1"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        call()


@pytest.mark.parametrize("view", MOVES)
def test_closest_is_the_same_wherever_the_channels_lie(view):
    random = np.random.default_rng(1)
    before = random.integers(0, 9, (70, 150, 3))
    after = np.rot90(before) + (random.random((150, 70, 3)) < 0.001)
    expected = gridsym.closest(before, MOVES[view](after).copy())
    a, b = (np.ascontiguousarray(it.transpose(2, 0, 1)) for it in (before, after))
    turned = MOVES[view](b.transpose(1, 2, 0)).transpose(2, 0, 1)
    assert gridsym.closest(a, turned, axes=(1, 2)) == expected and expected.differing > 9
    assert gridsym.closest(before, MOVES[view](after)) == expected


@pytest.mark.parametrize("dtype", ["?", "u1", "i8", "f4", "U2"])
def test_masked_cells_equal_only_masked_cells(dtype):
    grid = np.ma.array([[1, 0, 1]], mask=[[True, False, False]]).astype(dtype)
    other = np.ma.array([[1, 0, 0]], mask=[[False, False, True]]).astype(dtype)
    assert (
        gridsym.matches(grid, other) == gridsym.matches(list(grid), other) == ["rot180", "flip-lr"]
    )
    assert gridsym.matches(grid, grid.data) == gridsym.matches(other, other.data) == []
    assert gridsym.closest(grid, other).differing == 0 < gridsym.closest(grid, grid.data).differing
    assert gridsym.classes([grid, grid.data, other])[0].tolist() == [0, 1, 0]
    assert gridsym.classes(np.ma.stack([grid, grid.data, other]))[0].tolist() == [0, 1, 0]


def test_a_mask_moves_with_its_cells():
    grid = np.ma.array([[1, 2], [3, 4]], mask=[[True, False], [False, False]], fill_value=9)
    assert gridsym.apply("rot90cw", grid).filled().tolist() == [[3, 9], [4, 2]]
    assert gridsym.closest(grid, grid + 2).mean_error == 1.5
    assert gridsym.matches(grid, grid + 2, tolerance=1.4) == []
    with pytest.raises(TypeError, match="masked"):
        gridsym.apply("rot90cw", grid, out=np.zeros((2, 2), int))
    assert gridsym.apply("rot180", grid, out=grid).tolist() == [[4, 3], [2, None]]
    assert gridsym.apply("identity", np.ones((2, 2), int), out=grid).count() == 4
