"""`python -m sitegen`: rewrite the generated files under `docs/`."""

import argparse

from ligretto_spec.spec.core.errors import InvalidInput, counted

from . import plain
from .markup import ROOT

argparse.ArgumentParser(prog="python -m sitegen", description="Rewrite the generated files under docs/.").parse_args()
try:
    print(f"Updated {counted(len(plain.update(ROOT)), 'file')} under docs/.")
except InvalidInput as error:
    raise SystemExit(error) from None
