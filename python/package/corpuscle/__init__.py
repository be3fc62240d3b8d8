"""Particle physics from one scene file, with the same bits as in the browser and the command.

>>> import corpuscle
>>> sim = corpuscle.Simulation("solar-system")
>>> sim.run(until=365.25)
>>> sim.positions.shape
(11, 3)
"""

from . import _native
from ._errors import RunError, SceneError, SceneWarning, SweepInterrupted
from ._native import Ledger, gallery
from ._simulation import Simulation
from ._sweep import sweep
from ._trajectory import Trajectory

__all__ = [
    "Ledger",
    "RunError",
    "SceneError",
    "SceneWarning",
    "Simulation",
    "SweepInterrupted",
    "Trajectory",
    "gallery",
    "sweep",
]
__version__ = _native.VERSION
