"""The panels that only the Annotate workspace has."""
