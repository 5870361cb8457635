import os

from hypothesis import HealthCheck, settings

# EXAMPLES=5000 turns the quick, repeatable run into a long search.
settings.register_profile(
    "oddsbot",
    max_examples=int(os.environ.get("EXAMPLES", "200")),
    derandomize="EXAMPLES" not in os.environ,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("oddsbot")
