"""Two small test sets, and a folder of submissions for them."""

from goldsmith.core.project import OpenRequest

_TEXTS = {"north": "Anna sailed towards Oslo yesterday", "south": "Pedro visits sunny Lima again"}
_RIGHT, _HALF, _NONE = "B-PER O O B-LOC O", "B-PER O O O O", "O O O O O"
_FILES = {
    "gold/north": ("north", _RIGHT),
    "gold/south": ("south", _RIGHT),
    "submissions/baseline_north": ("north", _NONE),
    "submissions/baseline_south": ("south", _NONE),
    "submissions/kite_north_1": ("north", _HALF),
    "submissions/kite_north_2": ("north", _RIGHT),
    "submissions/kite_south_1": ("south", _HALF),
    "submissions/wren_north_1": ("north", _HALF),
    "submissions/wren_1": ("south", _RIGHT),
}


def shared_task_folders(folder):
    texts = _TEXTS | {"": "Nothing like either test set"}
    for name, (text, tags) in (_FILES | {"submissions/stray": ("", _NONE)}).items():
        (path := folder / f"{name}.conll").parent.mkdir(exist_ok=True)
        path.write_text(
            "".join(f"{word} {tag}\n" for word, tag in zip(texts[text].split(), tags.split(), strict=True)),
            encoding="utf-8",
        )
    return OpenRequest(folder / "gold", (folder / "submissions",))
