"""From whatever names a scene or its bodies to what the engine opens."""

import difflib
import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import SceneError, SceneWarning, wrong


class DataFrame(Protocol):
    """A data frame of pandas, or one like it."""

    def to_csv(self, *args: Any, **kwargs: Any) -> Any: ...


FilePath: TypeAlias = str | os.PathLike[str]
Opened: TypeAlias = _native.Scene | _native.Engine | bytes
"""A scene yet to start, a running one, or a checkpoint."""
Source: TypeAlias = Mapping[str, Any] | FilePath | Opened
Table: TypeAlias = FilePath | DataFrame


def open_scene(source: Source) -> Opened:
    """A file comes before a gallery scene of the same name, as in the command."""
    if isinstance(source, Opened):
        return source
    if isinstance(source, Mapping):
        return _native.Scene(source)
    if not isinstance(source, str | os.PathLike):
        kinds = "a dict, a file, a gallery name, a checkpoint or a Simulation"
        raise TypeError(f"scene: expected {kinds}, found a {type(source).__name__}")
    if isinstance(source, str) and ("\n" in source or source.lstrip().startswith("{")):
        return _native.Scene.parse(source.encode())
    path = Path(source).expanduser()
    if path.is_file():
        return _read_scene(path)
    if scene := _native.Scene.from_gallery(str(source)):
        return scene
    near = difflib.get_close_matches(str(source), _native.gallery(), n=1)
    hint = f'did you mean "{near[0]}"?' if near else "corpuscle.gallery() lists the gallery"
    raise FileNotFoundError(f"{source}: there is no such file or gallery scene; {hint}")


def _read_scene(path: Path) -> Opened:
    with path.open("rb") as file:
        if _native.is_checkpoint(file.read(64)):
            return path.read_bytes()
    if path.suffix.lower() in {".csv", ".tsv"}:
        raise SceneError(f"{path}: is a table; give it as Simulation(bodies=...)")
    return _native.Scene.parse(_read(path, _native.SCENE_BYTES))


def _read(path: Path, limit: int) -> bytes:
    if path.stat().st_size > limit:
        raise SceneError(f"{path}: is larger than the limit of {round(limit / 2**20)} MiB")
    return path.read_bytes()


def _unstarted(scene: Opened | None) -> _native.Scene | None:
    if isinstance(scene, _native.Engine | bytes):
        raise wrong("bodies", "a simulation or checkpoint has its own; give its `.scene` instead")
    return scene


def with_table(scene: Opened | None, table: Table) -> _native.Scene:
    """The scene, with a table's rows in place of its bodies."""
    if isinstance(table, str | os.PathLike):
        text = _read(Path(table).expanduser(), _native.TABLE_BYTES)
    elif hasattr(table, "to_csv"):
        # An index with a name, such as "name", is data. One without only counts the rows.
        has_index = any(getattr(getattr(table, "index", None), "names", ()))
        text = table.to_csv(index=has_index).encode()
    else:
        raise TypeError(
            f"bodies: expected a file or a data frame, found a {type(table).__name__}; "
            "give arrays as positions=, velocities= and masses="
        )
    filled, notes = _native.Scene.with_table(_unstarted(scene), text, hasattr(table, "to_csv"))
    for note in notes:
        warnings.warn(f"bodies: {note}", SceneWarning, stacklevel=3)
    return filled


def with_arrays(
    scene: Opened | None,
    positions: ArrayLike | None,
    velocities: ArrayLike | None,
    masses: ArrayLike | None,
    radii: ArrayLike | None,
    names: Iterable[str | None] | None,
) -> _native.Scene:
    """The scene, with the rows of the arrays in place of its bodies."""
    if positions is None:
        raise wrong("positions", "is needed beside velocities, masses, radii or names")
    places = _numbers("positions", positions)
    if places.ndim != 2 or places.shape[1] not in (2, 3):
        raise wrong("positions", f"expected the shape (N, 2) or (N, 3), found {places.shape}")
    count = len(places)
    labels = None if names is None else [_label(name) for name in names]
    if labels is not None and len(labels) != count:
        raise wrong("names", f"expected {count}, one for each position, found {len(labels)}")
    return _native.Scene.with_arrays(
        _unstarted(scene),
        places,
        _spread("velocities", 0.0 if velocities is None else velocities, places.shape),
        _spread("masses", 1.0 if masses is None else masses, (count,)),
        None if radii is None else _spread("radii", radii, (count,)),
        labels,
    )


def _label(name: object) -> str | None:
    """In pandas, a missing name is NaN or NA."""
    is_missing = name is None or (not isinstance(name, str) and str(name) in ("nan", "<NA>"))
    return None if is_missing else str(name)


def _numbers(name: str, values: ArrayLike) -> NDArray[np.float64]:
    try:
        if not np.iscomplexobj(values):
            # A masked entry has no value, and the scene refuses NaN by name.
            return np.array(np.ma.filled(np.ma.asarray(values, np.float64), np.nan), np.float64)
    except (TypeError, ValueError) as error:
        raise wrong(name, f"expected an array of numbers: {error}") from None
    raise wrong(name, "expected real numbers, found complex ones")


def _spread(name: str, values: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """One number serves for all. NumPy's wider rules would let a transposed array pass."""
    array = _numbers(name, values)
    if array.size != 1 and array.shape != shape:
        raise wrong(name, f"expected one number or the shape {shape}, found {array.shape}")
    return array if array.shape == shape else np.full(shape, array.item())
