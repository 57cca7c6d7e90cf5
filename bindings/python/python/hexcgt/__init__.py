"""A combinatorial game theory calculator for regions of the game Hex.

Each function of the script language is a function here. Cells, colours and edges are strings.

>>> import hexcgt
>>> hexcgt.value(hexcgt.walled(hexcgt.Region("ziggurat")))
Game('⊤')
"""

from . import _native, _table
from ._batch import Report as Report
from ._batch import check as check
from ._database import Size as Size
from ._database import build_database as build_database
from ._database import database_info as database_info
from ._engine import BoardProof as BoardProof
from ._engine import Engine as Engine
from ._engine import Inferior as Inferior
from ._engine import InferiorMove as InferiorMove
from ._engine import SettledMoves as SettledMoves
from ._engine import Verdict as Verdict
from ._engine import VirtualConnection as VirtualConnection
from ._labels import Labels as Labels
from ._labels import label as label
from ._limits import limits as limits
from ._limits import set_limits as set_limits
from ._native import InputError as InputError
from ._native import InvalidCertificate as InvalidCertificate
from ._native import Undecided as Undecided
from ._native import verify as verify
from ._values import Argument as Argument
from ._values import Game as Game
from ._values import Goal as Goal
from ._values import Listing as Listing
from ._values import Note as Note
from ._values import Region as Region
from ._values import Value as Value
from ._values import draw as draw
from ._values import evaluate as evaluate
from ._values import tri as tri
from .functions import *  # noqa: F403

__version__: str = _native.VERSION
_table.spare_builtins(globals())
# Defined in the ordinary way, it would make type checkers accept every name.
globals()["__getattr__"] = _table.no_such_name
