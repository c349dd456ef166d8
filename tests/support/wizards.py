"""Walking a wizard in the browser, whatever the dice do."""

from tests.support.browsing import press, settle


def open_step(page):
    """The key of the step on the page, or None at the end."""
    step = page.locator("[name=step]")
    return step.input_value() if step.count() else None


def choose(page, value):
    page.locator(f"button[name=choice][value='{value}']").click()
    settle(page)


def take_a_step(page):
    """Roll, take the first option, or tick options until the ledger has no complaint."""
    options = page.locator("button.option:enabled")
    if options.count():
        options.first.click()
        return settle(page)
    if page.locator(".step .primary", has_text="Roll").count():
        return press(page, "Roll")
    for box in page.locator(".option input:enabled:visible").all():
        if not page.locator(".account .problem").count():
            break
        with page.expect_response("**/ledger/"):
            box.check()
        settle(page)
    return press(page, "Continue")


def walk_to(page, wanted):
    """Take steps until the open one's key ends as wanted. Says whether it got there."""
    while (step := open_step(page)) and not step.endswith(wanted):
        take_a_step(page)
        assert open_step(page) != step, page.locator(".step").inner_text()
    return step is not None
