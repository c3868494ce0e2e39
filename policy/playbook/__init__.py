"""The playbook: builds, the plan between them, adapters of the policy, beliefs and the player's habits."""

from policy.playbook.book import Playbook, decode_playbook, encode_playbook, starting_playbook

__all__ = ["Playbook", "decode_playbook", "encode_playbook", "starting_playbook"]
