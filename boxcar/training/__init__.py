"""Settings, evaluators and the one training loop that every interface steps."""
