from playwright.sync_api import expect


def test_a_waiting_job_shows_its_place_and_moves_up(page, server, next_poll):
    worker = server.enrol()
    ahead, mine = (server.submit(suite="quick", timeout=900)["id"] for _ in range(2))
    page.goto(f"{server.url}/jobs")
    expect(page.get_by_text("Number 2 in the queue")).to_be_visible()
    page.goto(f"{server.url}/jobs/{mine}")
    expect(page.get_by_text("on bench: number 2 in its queue")).to_be_visible()
    expect(page.get_by_text("900 s, and 30 s for each answer")).to_be_visible()
    worker.http.post(f"/jobs/{ahead}/claim").raise_for_status()
    next_poll()
    expect(page.get_by_text("on bench: number 1 in its queue")).to_be_visible()
