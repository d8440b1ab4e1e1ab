"""The HTML templates, which escape every value."""

from datetime import datetime
from typing import TYPE_CHECKING

from ..files.disk import RESOURCES

if TYPE_CHECKING:
    from jinja2 import Template


def template(name: str) -> "Template":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    templates = Environment(
        loader=FileSystemLoader(RESOURCES), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    return templates.get_template(name, globals={"today": datetime.now().astimezone().date()})
