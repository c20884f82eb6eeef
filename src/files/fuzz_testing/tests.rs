use crate::engine::testing::mutate;

#[test]
fn text() {
    mutate(super::text, &[b"ab\ncd\n", b"1,\"2\n\"\r\n3, 4.5\r\n", "黑 白\né\u{a0}x".as_bytes()]);
}

#[test]
fn binary() {
    let npy = b"\x93NUMPY\x01\0\x34\0{'descr':'<u2','fortran_order':True,'shape':(1,2,1)}abcd";
    mutate(
        super::binary,
        &[
            npy,
            include_bytes!("../../../tests/files/rgb/planar.tif"),
            include_bytes!("../../../tests/files/rgb/packbits.tif"),
            include_bytes!("../../../tests/files/palette/true.tif"),
            include_bytes!("../../../tests/files/bits/group4.tif"),
        ],
    );
}

#[test]
fn netpbm() {
    mutate(
        super::netpbm,
        &[b"P1 2 2 0110", b"P2\n# a\n2 1 300\n7 299\n", b"P6 1 1 255\nabc", b"P4 3 2\n\xff\x20"],
    );
}
