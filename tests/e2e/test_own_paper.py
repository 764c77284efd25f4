from playwright.sync_api import expect

from curvebench.core.papers import including
from tests.e2e.pages import chart, region
from tests.support.own_paper import MINE, OPENSSL, WHOLE, run_of, write_paper


def test_the_operators_paper_has_a_page_that_is_about_its_own_code(page, server, tmp_path):
    with including([write_paper(tmp_path, WHOLE)]):
        server.upload(run_of(mine=80_000))
        page.goto(server.url)
        scoreboard = region(page, "Do the papers' claims still hold?")
        link = scoreboard.get_by_role("link", name="Anonymous 2027")
        expect(link.locator("..")).to_contain_text("2 hold")
        expect(scoreboard.get_by_text("added by the operator")).to_have_count(1)
        link.click()

        claims = region(page, "Claims on Zen 3, gcc")
        expect(claims).to_contain_text(f"the very code that is measured: {MINE}")
        expect(claims).to_contain_text("It is a reproduction")
        expect(page.locator("cite")).to_have_text("A <b>plain</b> ladder")
        doi = page.get_by_role("link", name="doi:10.1000/182")
        expect(doi).to_have_attribute("href", "https://doi.org/10.1000/182")
        claims.get_by_text("Ours takes under 0.9").click()
        expect(claims.get_by_text("A bound: below 0.9.")).to_be_visible()
        page.get_by_text("Plot the measured ratios").click()
        expect(chart(page).locator(".measured circle")).to_have_count(2)
        ours = region(page, "Table 1").get_by_role("row").filter(has_text="This work")
        expect(ours).to_contain_text("81.5")
        heading = region(page, "Table 1").get_by_role("columnheader", name="Zen 3", exact=True)
        expect(heading).to_have_count(1)
        expect(ours.locator("data")).to_have_attribute("value", "80000")
        expect(page.get_by_role("main")).not_to_contain_text("not the authors' code")
        assert OPENSSL in claims.inner_text()

        page.goto(f"{server.url}/curves/toy255")
        expect(page.get_by_role("heading", level=1)).to_have_text("Toy-255")
        expect(page.get_by_role("main")).to_contain_text("69,000")
