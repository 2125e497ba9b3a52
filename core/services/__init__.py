"""All that uses the network."""

USUAL_TIMEOUT = 60
