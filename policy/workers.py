"""Runs batches of games on this machine's threads or on a Ray cluster."""

import logging
import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Generic, Protocol, Self, TypeVar

from sim import Rules, TapsterError

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Job(Protocol[T_co]):
    """Plays the games of some seeds. It must carry everything it needs, since it may be sent to another machine."""

    def __call__(self, seeds: range, rules: Rules, threads: int) -> T_co: ...


class Pending(Generic[T]):
    """A job that has been submitted."""

    def __init__(self, parts: Sequence[Future[T]]) -> None:
        self._parts = parts

    def results(self) -> list[T]:
        """Waits for the job, and returns one result for each share of the seeds, in order."""
        return [part.result() for part in self._parts]


def _run(job: Callable[..., T], seeds: range, rules: Rules) -> T:
    return job(seeds, rules, 1)


def _join(address: str, cores: int) -> Any:
    from unittest.mock import patch  # It loads asyncio, which advice must not wait for.

    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    here: dict[str, Any] = {}
    if address == "local":
        # Despite its name, this keeps a cluster on the loopback address on every platform.
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
        here = {"num_cpus": cores, "include_dashboard": False}
    try:
        import ray
    except ImportError:
        raise TapsterError('Ray is not installed; in the project\'s folder, run pip install ".[ray]"') from None
    # With no dashboard, all that Ray's API server does is ask cloud providers' metadata addresses where it runs, even
    # with usage reports off. Ray has no switch for that, and nothing may leave this machine.
    with patch("ray._private.node.Node.start_api_server"):
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **here)
        except Exception as fault:  # Ray raises a bare Exception when a node is slow to start.
            raise TapsterError(f"Ray did not start at {address}: {fault}") from None
    return ray


class Workers:
    """Runs jobs in the background. `ray` is a cluster's address, or "local" to start one on this machine."""

    def __init__(self, rules: Rules, threads: int | None = None, ray: str | None = None) -> None:
        self.rules, self.cores = rules, threads or os.cpu_count() or 1
        self._background = ThreadPoolExecutor(1)
        self._ray = _join(ray, self.cores) if ray else None
        if self._ray:
            self._remote, self._shared_rules = self._ray.remote(_run), self._ray.put(rules)
            self.cores = max(int(self._ray.cluster_resources().get("CPU", 1)), 1)

    def submit(self, job: Job[T], seeds: range) -> Pending[T]:
        if self._ray is None:
            return Pending([self._background.submit(job, seeds, self.rules, self.cores)])
        shared, each = self._ray.put(job), -(-len(seeds) // self.cores)
        shares = [seeds[start : start + each] for start in range(0, len(seeds), each)]
        return Pending([self._remote.remote(shared, share, self._shared_rules).future() for share in shares])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._background.shutdown(cancel_futures=True)
        if self._ray:
            self._ray.shutdown()
