"""Settings, scoring, champions and the one training loop that every interface steps."""
