"""What the finish reasons of the common servers mean."""

from llm_decay.models.interface import Status

_REASONS = {
    Status.OK: "stop tool_calls function_call eos eos_token stop_sequence end_turn tool_use",
    Status.CUT_OFF: "length model_length max_tokens model_context_window_exceeded repetition",
    Status.REFUSED: "content_filter refusal safety recitation blocklist prohibited_content spii model_armor",
    Status.FAILED: "error abort function_call_filter malformed_function_call",
}
_STATUSES = {reason: status for status, reasons in _REASONS.items() for reason in reasons.split()}


def status_for(finish_reason: str) -> Status | None:
    """None for a reason that we do not know. Gemini writes some in capitals, and adds a cause after a colon."""
    return _STATUSES.get(finish_reason.partition(":")[0].strip().lower())
