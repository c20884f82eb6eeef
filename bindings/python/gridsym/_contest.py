"""The contest problem "Transformations"."""

from . import _native


def solve(text: str | bytes) -> int:
    """The answer, from 1 to 7, to one case of USACO Transformations (Luogu P1205).

    >>> solve("3  @-@ --- @@-  @-@ @-- --@")
    1
    """
    return _native.solve(text.encode() if isinstance(text, str) else text)
