"""Redraft from Python. The manual's page "Redraft from Python" has examples.

Only the names in ``__all__`` are promised. The modules inside this package change freely.
"""

from pathlib import Path

if not Path(__path__[0], "core").is_dir():  # an editable install, whose code is in the checkout
    import json
    from importlib.metadata import distribution
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    _address = json.loads(distribution("redraft").read_text("direct_url.json") or "")["url"]
    __path__.insert(0, url2pathname(urlsplit(_address).path))

from .core import __version__ as __version__
from .core.api import *  # noqa: F403
from .core.api import __all__ as __all__
