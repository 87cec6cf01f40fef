"""Topics in conversation and other casual speech, which the default method finds without its network."""

from .detection import is_conversation
from .scoring import score_conversation

__all__ = ["is_conversation", "score_conversation"]
