"""`/docs`: Swagger UI, from this origin, since benchmark networks are often offline."""

import re
from base64 import b64encode
from hashlib import sha256

from fastapi import Request
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import HTMLResponse

from curvebench.server.http.headers import content_security_policy

ASSETS = "/docs/assets"


async def get_reference(request: Request) -> HTMLResponse:
    page = get_swagger_ui_html(
        title="curvebench API",
        openapi_url=request.app.openapi_url,
        swagger_js_url=f"{ASSETS}/swagger-ui-bundle.js",
        swagger_css_url=f"{ASSETS}/swagger-ui.css",
        swagger_favicon_url=f"{ASSETS}/favicon.png",
        swagger_ui_parameters={"validatorUrl": None},
    )
    # The policy admits the script that starts Swagger UI by its hash, and no other inline one.
    [script] = re.findall(rb"<script>(.*?)</script>", page.body, re.DOTALL)
    digest = b64encode(sha256(script).digest()).decode()
    page.headers["Content-Security-Policy"] = content_security_policy(f"'sha256-{digest}'")
    return page
