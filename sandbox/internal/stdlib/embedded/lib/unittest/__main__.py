"""Runs the tests that sys.argv names, or discovers them."""

from .main import main

main(module=None)
