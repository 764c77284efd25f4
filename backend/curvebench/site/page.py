"""The built dashboard, with the marker that makes it read files and not the API."""

import re

from curvebench.core.resources import DASHBOARD
from curvebench.errors import CurvebenchError

_MARKER = '<meta name="curvebench-site" content="data/" />'
# A browser runs no module from a disk, so the dashboard cannot say this itself.
_WITHOUT_DASHBOARD = """<noscript>This site needs JavaScript.</noscript>
    <script>
      if (location.protocol === "file:") {
        document.getElementById("root").innerHTML = `<p style="margin: 2em">
          To open this site, run <code>python3 -m http.server --bind 127.0.0.1</code> in the folder
          of this file, and go to <code>http://127.0.0.1:8000/</code>.</p>`;
      }
    </script>"""


def shell() -> dict[str, bytes]:
    """The dashboard's own files, by their paths in the site."""
    if not (DASHBOARD / "index.html").is_file():
        raise CurvebenchError(
            "The dashboard is not built, and an artifact's site needs it. Run `make dashboard` "
            "in the checkout, or install a wheel that `make wheel` built."
        )
    found = {path.relative_to(DASHBOARD).as_posix(): path for path in DASHBOARD.rglob("*")}
    files = {name: found[name].read_bytes() for name in sorted(found) if found[name].is_file()}
    return files | {"index.html": _for_any_folder(files["index.html"].decode()).encode()}


def _for_any_folder(page: str) -> str:
    page = re.sub(r'\b(src|href)="/', r'\1="./', page)
    page = re.sub(r"<noscript>.*</noscript>", _WITHOUT_DASHBOARD, page)
    return page.replace("<title>", f"{_MARKER}\n    <title>")
