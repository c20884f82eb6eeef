//! Every public item of release 0.1.0, used as a program written against it might.
//!
//! Such a program must keep working, so nothing here may be changed or removed. Signatures are
//! spelled out as function pointers, so that a changed one does not compile.

use std::{
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
    iter::FusedIterator,
    panic::{RefUnwindSafe, UnwindSafe},
    str::FromStr,
};

use gridsym::{
    Cell, Classes, Difference, Grid, GridMut, GridRef, Member, ParseTransformError, ShapeError,
    Transform::{self, *},
    TransformSet, Transforms, Unpacked,
    contest::{Answer, Case, ReadError, ReadErrorKind, Reader, solve},
};

type Point = (usize, usize);
type Shaped<T> = Result<T, ShapeError>;

macro_rules! implements {
    ($($type:ty),+: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}

#[test]
fn the_traits_are_implemented() {
    implements!(Transform, Answer: Copy + Debug + Display + Ord + Hash);
    implements!(Transform, TransformSet: Default);
    implements!(TransformSet: Copy + Debug + Eq + Hash + FromIterator<Transform>);
    implements!(TransformSet: IntoIterator<Item = Transform, IntoIter = Transforms>);
    implements!(Transforms: Clone + Debug + ExactSizeIterator + FusedIterator);
    implements!(Transform: FromStr<Err = ParseTransformError>);
    implements!(Case: FromStr<Err = ReadError> + Display);
    implements!(Grid<bool>, Grid<u8>, Case: Clone + Debug + Eq + Hash);
    implements!(Difference, Member, ReadErrorKind: Copy + Debug + Eq);
    implements!(ShapeError, ParseTransformError: Error + Clone + Eq);
    implements!(ReadError: Error + Send + Sync + 'static);
    implements!(GridRef<u8>: Copy);
    implements!(Reader<&[u8]>: FusedIterator<Item = Result<Case, ReadError>>);
    implements!(GridRef<u8>, GridMut<u8>, Classes<u8>, Reader<&[u8]>: Debug + Send + Sync + Unpin);
    implements!(Grid<u8>, Case, ShapeError, ParseTransformError: Send + Sync + Unpin);
    implements!(Grid<u8>, GridRef<u8>, Classes<u8>, Reader<&[u8]>: UnwindSafe + RefUnwindSafe);
    implements!(bool: Cell);
    implements!(u8, u16, u32, u64, i8, i16, i32, i64: Unpacked);
    implements!([u8; 2], [u8; 3], [u8; 4], [u16; 2], [u16; 3], [u16; 4]: Unpacked);

    // What generic code may assume of a cell.
    fn _of_any<C: Cell, U: Unpacked>() {
        implements!(C, U: Cell + Copy + Eq + Debug + Send + Sync + 'static);
    }
    assert_eq!(Transform::default(), Identity);
}

#[test]
fn transforms() {
    const TURNED: (Transform, Transform, bool, Point, Point, &str, u8) = (
        FlipLr.then(Rot90Cw),
        Rot90Cw.inverse(),
        Rot90Cw.swaps_axes(),
        Rot90Cw.map_size((3, 2)),
        Rot90Cw.map_point((0, 0), (3, 2)),
        Rot90Cw.name(),
        Rot90Cw.exif(),
    );
    assert_eq!(TURNED, (Transverse, Rot270Cw, true, (2, 3), (1, 0), "rot90cw", 6));
    let from_exif: fn(u8) -> Option<Transform> = Transform::from_exif;
    assert_eq!(from_exif(2), Some(FlipLr));

    let all: [Transform; 8] = Transform::ALL;
    for (index, transform) in all.into_iter().enumerate() {
        let (Identity | Rot90Cw | Rot180 | Rot270Cw | FlipLr | FlipTb | Transpose | Transverse) =
            transform;
        assert_eq!((transform as usize, transform.to_string().parse()), (index, Ok(transform)));
    }
}

#[test]
fn sets_of_transforms() {
    const ONE: TransformSet = TransformSet::EMPTY.with(Rot180);
    const FACTS: (bool, usize, bool, Option<Transform>, Transforms) =
        (ONE.contains(Rot180), ONE.len(), ONE.is_empty(), ONE.first(), ONE.iter());
    let (contains, len, is_empty, first, mut members) = FACTS;
    assert_eq!((contains, len, is_empty, first), (true, 1, false, members.next()));
    assert_eq!(TransformSet::FLIPS & TransformSet::ROTATIONS, ONE | Identity.into());
    assert_eq!(TransformSet::ALL - Transform::ALL.into(), TransformSet::default());
}

#[test]
fn owned_grids() {
    let new: fn(usize, usize) -> Grid<bool> = Grid::new;
    let mut bits = new(2, 1);
    let () = bits.set(1, 0, true);
    assert_eq!(bits, Grid::from_fn(2, 1, |x: usize, _: usize| x == 1));
    assert_eq!((bits.width(), bits.height(), bits.get(1, 0)), (2_usize, 1_usize, Some(true)));
    assert_eq!(bits.as_bytes(), [0b0100_0000_u8]);

    let from_vec: fn(Vec<u16>, usize, usize) -> Shaped<Grid<u16>> = Grid::from_vec;
    let mut grid = from_vec(vec![1, 2], 2, 1).unwrap();
    let _: [GridRef<'_, u16>; 2] = [grid.view(), (&grid).into()];
    let _: GridMut<'_, u16> = grid.view_mut();
    let _: GridMut<'_, u16> = (&mut grid).into();
    let cells: &[u16] = grid.as_slice();
    assert_eq!(cells.to_vec(), grid.into_vec());
}

#[test]
fn borrowed_grids() -> Shaped<()> {
    let from_bytes = GridRef::<'_, u8>::from_bytes(&b"ab.cd"[..], 2, 2, 3)?;
    let strided = GridRef::with_stride(&b"ab.cd"[..], 2, 2, 3)?;
    let corner: GridRef<u8> = strided.crop(1, 1, 1, 1).unwrap();
    assert_eq!((corner.width(), corner.height(), corner.get(0, 0)), (1, 1, Some(b'd')));

    let mut target = [0_u8; 4];
    gridsym::apply_into(Transpose, from_bytes, GridMut::new(&mut target, 2, 2)?)?;
    assert_eq!(&target, b"acbd");
    gridsym::apply_into(FlipLr, strided, GridMut::with_stride(&mut target, 2, 2, 2)?)?;
    assert_eq!(&target, b"badc");
    gridsym::apply_into(FlipTb, strided, GridMut::<u8>::from_bytes(&mut target, 2, 2, 2)?)?;
    assert_eq!(&target, b"cdab");
    Ok(())
}

#[test]
fn comparing_and_sorting() -> Shaped<()> {
    let before = GridRef::new(b"abcdef", 3, 2)?;
    let after: Grid<u8> = gridsym::apply::<u8>(Rot90Cw, before);
    let matches: TransformSet = gridsym::matches::<u8>(before, &after);
    assert_eq!(matches, Rot90Cw.into());
    let Difference { transform, differing, first, .. } =
        gridsym::closest::<u8>(before, &after).unwrap();
    assert_eq!((transform, differing, first), (Rot90Cw, 0_usize, None::<Point>));

    let mut classes: Classes<u8> = Classes::new(TransformSet::ALL);
    assert!(classes.is_empty());
    classes.insert(before);
    let Member { class, transform, .. } = classes.insert(&after);
    assert_eq!((class, transform, classes.len()), (0_usize, Rot90Cw, 1_usize));
    assert_eq!(classes.get(0).map(|first: GridRef<u8>| first.width()), Some(3));
    Ok(())
}

#[test]
fn the_contest() {
    use Answer::*;
    const SEVEN: u8 = Answer::of(TransformSet::EMPTY).code();
    let answer = Answer::from(FlipTb);
    let (Rot90 | Rot180 | Rot270 | Mirror | Combination | Unchanged | Invalid) = answer;
    assert_eq!((answer as u8, SEVEN), (5, 7));

    let new: fn(Grid<bool>, Grid<bool>) -> Option<Case> = Case::new;
    let case: Case = "1 @ -".parse().unwrap();
    assert_eq!(new(case.before().clone(), case.after().clone()).as_ref(), Some(&case));
    assert_eq!((case.size(), case.matches(), case.answer()), (1, TransformSet::EMPTY, Invalid));
    assert_eq!([solve("1@@").unwrap(), solve(vec![b'1', b'@', b'-']).unwrap()], [Rot90, Invalid]);

    // A struct may hold a reader of any source, with no bound.
    struct Holder<R>(Reader<R>);
    fn uneven_line<R>(holder: Holder<R>) -> Option<u64> {
        holder.0.max_cells(9_u64).uneven_line()
    }
    let mut reader = Reader::new("2\n@\n@@@\n--\n--\n".as_bytes());
    assert!(reader.next().unwrap().is_ok());
    assert_eq!(uneven_line(Holder(reader)), Some(2));

    let mut answers = Reader::new("1@x".as_bytes()).answers();
    let error: ReadError = answers.next().unwrap().unwrap_err();
    assert_eq!((error.line(), error.column()), (1_u64, 3_u64));
    use ReadErrorKind::*;
    let kinds = [Io, Encoding, Symbol, Size, TooLarge, Incomplete, Trailing];
    assert_eq!(error.kind(), kinds[2]);
}
