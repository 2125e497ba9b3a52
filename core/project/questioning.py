"""What participants are given. Apart from `collecting`, whose imports would slow every command's start."""

GIVEN = {
    "nothing": "Only the texts",
    "spans": "The texts and spans (D2KB)",
    "entities": "The texts and the given entities (task 2)",
}
USUAL_TIMEOUT = 60


def usually_given(task_name: str) -> str:
    return "entities" if task_name == "oke2" else "nothing"
