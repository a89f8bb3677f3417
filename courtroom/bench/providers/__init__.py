"""The model providers: for each name in `BenchKind`, the `PROVIDER` in the file of that name."""

from importlib import import_module
from typing import get_args

from courtroom.bench.providers.base import Provider
from courtroom.records.bench_kind import BenchKind

PROVIDERS: dict[BenchKind, Provider] = {
    kind: import_module(f"{__name__}.{kind}").PROVIDER for kind in get_args(BenchKind) if kind != "rules"
}
