"""The functions of the script language, made from its table. Their types are in functions.pyi."""

from . import _table

globals().update(_table.FUNCTIONS)
__all__ = list(_table.FUNCTIONS)
