"""The command: the only place that prints or writes."""
