from jinja2 import Environment, FileSystemLoader, StrictUndefined

from .... import resources


def filled(template: str, **values: object) -> bytes:
    folder = FileSystemLoader(resources.FOLDER / "report")
    templates = Environment(
        loader=folder, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    # JSON can hold half of a surrogate pair.
    return templates.get_template(template).render(**values).encode(errors="replace")
