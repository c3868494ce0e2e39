"""The policy with its adapters merged in, run by onnxruntime. Nothing here imports torch."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from policy.inputs import Inputs
from policy.model import Model, onnx_session
from policy.playbook.builds import Build, Builds
from policy.playbook.lora.inputs import BuildPacker
from policy.playbook.lora.weights import Adapter, Adapters, merged, widened
from sim import Rules, View
from sim.cache import cached_on_disk
from sim.observation import Observation


class _Network:
    def __init__(self, model: Model, adapter: Adapter) -> None:
        weights, settings = widened(model)
        weights = merged(weights, adapter)

        def exported() -> bytes:
            # Importing onnx takes half a second, which a cached graph saves.
            from policy.networks.export import onnx_file

            return onnx_file(weights, settings)

        digest = hashlib.sha256(b"".join(array.tobytes() for array in weights.values())).hexdigest()
        self._session = onnx_session(cached_on_disk(("adapted policy", digest, settings.heads), exported))

    def logits(self, inputs: Inputs) -> NDArray[np.float32]:
        return np.asarray(self._session.run(["logits"], inputs._asdict())[0][0], np.float32)


class AdaptedPolicy:
    """`adapters` must be those of `model`."""

    def __init__(self, model: Model, adapters: Adapters, builds: Builds, rules: Rules) -> None:
        self._packer = BuildPacker(model.settings.vocabulary, builds, rules)
        self._picker, self._actor = _Network(model, adapters.picker), _Network(model, adapters.actor)

    def pick(self, view: View, seen: Observation) -> Build | None:
        """Chooses the build to play for this turn. At the hero pick there is none, and the plain policy plays."""
        offer = self._packer.for_picker(view, seen) if view.turn else None
        return offer.builds[(offer.prior + self._picker.logits(offer.inputs)).argmax()] if offer else None

    def logits(self, seen: Observation, actions: NDArray[np.int64], build: Build) -> NDArray[np.float32]:
        """Scores the actions, given as `action_tokens`, of a seat that plays for the build."""
        return self._actor.logits(self._packer.for_actor([seen], actions[None], [build]))
