"""LoRA adapters of the policy network, after COS-PLAY. docs/playbook.md describes them."""
