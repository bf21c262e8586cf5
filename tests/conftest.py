import os

from hypothesis import HealthCheck, settings

# A busy machine can trip too_slow; test_manners runs the strategies with that check on as well.
common = {"deadline": None, "database": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("quick", derandomize=True, max_examples=15, **common)
settings.register_profile("thorough", derandomize=True, max_examples=50, **common)
settings.register_profile("deep", max_examples=5000, **common)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
