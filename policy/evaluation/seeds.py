"""Where each use of games takes its seeds, so that nothing is judged on games that trained or chose it."""

__all__ = ["FIRST_GATE_SEED", "FIRST_SURVEY_SEED"]

# An exam may have any seed below the first of training. Those that people type lie below the next two.
FIRST_SURVEY_SEED = 2**30
FIRST_GATE_SEED = 2**31
# A run of training with seed n begins at n + 1 times this.
FIRST_TRAINING_SEED = 2**32
FIRST_ADAPTER_SEED = 2**53
FIRST_ADAPTER_TRIAL_SEED = 2**54
FIRST_LIBRARY_SEED = 2**63
