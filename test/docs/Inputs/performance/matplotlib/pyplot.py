"""Stands in for matplotlib, which the tests do not install."""

from unittest.mock import MagicMock

rcParams = {}


def subplots(*shape, **_):
    return MagicMock(), (MagicMock(), MagicMock()) if shape else MagicMock()
