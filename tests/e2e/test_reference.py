from playwright.sync_api import expect


def test_the_reference_sends_a_request_under_its_content_security_policy(page, server):
    page.goto(f"{server.url}/docs")
    page.get_by_text("Get Health", exact=True).click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"ok"')
