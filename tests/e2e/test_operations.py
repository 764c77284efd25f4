"""The Compare page with operations as its columns."""

from playwright.sync_api import expect

from tests.backend.analysis.tables.test_operations_axis import run_with
from tests.e2e.pages import download, row, row_names
from tests.support.comparisons import described


def test_choosing_operations_as_columns_gives_the_table_that_papers_print(page, server):
    server.upload(run_with(described("edwards25519.sign.ext-quick", 20_000)))
    page.goto(f"{server.url}/compare?rows=implementation&columns=operation")
    expect(page.get_by_role("columnheader").nth(1)).to_contain_text("X25519 keygen")
    expect(row_names(page)).to_have_text(["ext-quick", "libsodium", "openssl", "crypto-mb"])
    figures = ["101,000", "118,000", "100,000", "280,000", "71,000"]
    expect(row(page, "openssl").locator("data")).to_have_text(figures)
    expect(row(page, "ext-quick")).to_contain_text("variable time")
    exported = download(page, page.get_by_role("link", name="Markdown", exact=True))
    assert "| X25519 keygen | X25519 shared-secret | Ed25519 sign |" in exported
