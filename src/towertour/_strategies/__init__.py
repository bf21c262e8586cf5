"""The strategies for hypothesis."""
