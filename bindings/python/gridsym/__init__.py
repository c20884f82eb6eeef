"""Which rotation or mirror turns this grid into that one?

>>> import gridsym
>>> gridsym.matches([[1, 2], [3, 4]], [[3, 1], [4, 2]])
[<Transform.ROT90CW: 'rot90cw'>]
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._contest import solve
from ._transform import Transform

__all__ = [
    "Copy",
    "Difference",
    "Tileset",
    "Transform",
    "apply",
    "classes",
    "closest",
    "dupes",
    "matches",
    "read",
    "solve",
    "tiles",
]

if TYPE_CHECKING:
    from ._arrays import Difference, apply, classes, closest, matches
    from ._files import read
    from ._pictures import Copy, Tileset, dupes, tiles
else:
    # The command starts through this file too, and should not wait for NumPy.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'gridsym' has no attribute {name!r}")
        modules = (import_module(f"gridsym._{it}") for it in ("arrays", "files", "pictures"))
        globals()[name] = next(getattr(it, name) for it in modules if hasattr(it, name))
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
