"""What must hold of any page: axe-core in both themes, a phone's width, and no raw data."""

import re

from axe_playwright_python.sync_playwright import Axe

from tests.support.browsing import LAPTOP, PHONE, fits_the_screen, settle

AXE = Axe()
RAW = re.compile(r"""\{["']\w+["']:|\{\{|\{%|Traceback|object at 0x|\b[a-z]+_[a-z_]+\b""")
SERIOUS = """async (options) => (await axe.run({...options, resultTypes: ["violations"]}))
    .violations
    .filter(({impact}) => ["serious", "critical"].includes(impact))
    .map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`)"""
# Expressions, addresses and formats are shown as they are typed.
WORDS = """() => {
    document.querySelectorAll("code, pre, kbd, textarea").forEach((each) => each.remove());
    return document.body.innerText;
}"""


def faults_of(page):
    """It leaves the page unfit for further use."""
    settle(page)
    page.evaluate(AXE.axe_script)
    page.evaluate(
        "document.querySelectorAll('main details:not(.menu)').forEach((d) => d.open = true)"
    )
    page.emulate_media(color_scheme="light")
    faults = page.evaluate(SERIOUS, {})
    # Only colours differ in the dark, and only layout on a phone.
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size(PHONE)
    changed = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
    faults += [f"dark: {fault}" for fault in page.evaluate(SERIOUS, {"runOnly": changed})]
    if not fits_the_screen(page):
        faults.append("wider than a phone")
    faults += [f"raw data: {raw}" for raw in sorted(set(RAW.findall(page.evaluate(WORDS))))]
    page.set_viewport_size(LAPTOP)
    return faults
