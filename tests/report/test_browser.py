"""The page as a reader meets it, in headless Chromium."""

import shutil

import pytest

import sqlpipe
from tests.tools import missing


@pytest.fixture(scope="module")
def browser():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("needs playwright")
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (executable := next(filter(None, map(shutil.which, names)), None)):
        missing("needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def visit(browser):
    """Opens a report. Any console message, exception, dialog or further request fails the test."""
    page, faults, requests, opened = browser.new_page(), [], [], []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda fault: faults.append(str(fault)))
    page.on("request", lambda request: requests.append(request.url))

    def open_report(path):
        opened.append(path.as_uri())
        page.goto(opened[-1])
        page.wait_for_selector(".cell")
        return page

    yield open_report
    page.close()
    assert faults == []
    assert requests == opened


def find(page, word):
    page.fill("#search", word)
    page.press("#search", "Enter")


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_search_leads_to_a_sentence_and_its_tree(visit, report, clauses):
    page = visit(report(clauses, spaces=["both"]))
    page.fill("#search", "EA")
    assert texts(page, "#words .lemma") == ["eat"]
    page.click("#words button")
    page.click(".cell:has-text('bone-n')")
    assert texts(page, ".sentence .text") == ["dogs eat bone"]
    assert texts(page, ".sentence mark.target") == texts(page, ".vertex.target") == ["eat"]
    assert texts(page, ".sentence mark.context") == texts(page, ".vertex.context") == ["bone"]
    assert sorted(texts(page, ".arc")) == ["nsubj", "obj"]
    assert texts(page, ".arc.marked") == ["obj"]


def test_a_search_that_finds_nothing_says_so(visit, report, clauses):
    page = visit(report(clauses, words=3))
    find(page, "zebra")
    assert texts(page, "#words") == ["Not among the 3 words of this page."]


def test_a_neighbour_opens_its_own_entry(visit, report, clauses):
    page = visit(report(clauses, spaces=["both"]))
    find(page, "bone")
    page.click(".neighbours button:has-text('worm-n')")
    assert texts(page, "h3") == ["worm"]


def test_two_spaces_stand_side_by_side_with_shared_contexts_marked(visit, report, clauses):
    page = visit(report(clauses, spaces=["subjects", "objects", "both"]))
    find(page, "eat")
    assert texts(page, ".cell .shared") == ["fish-n", "fish-n"]
    page.get_by_label("Second space").select_option(label="both (deps)")
    assert sorted(texts(page, ".usage:last-child .cell .shared")) == ["cat-n", "dog-n", "fish-n"]
    find(page, "worm")
    assert texts(page, ".usage option:checked") == ["both (deps)"]


def test_mark_up_in_a_lemma_is_shown_as_text(visit, report, clauses, mark_up):
    page = visit(report(clauses, spaces=["both"]))
    find(page, "<script>")
    for selector in ("#words .lemma", "h3", ".sentence mark.target", ".vertex.target"):
        assert texts(page, selector) == [mark_up]
    assert page.locator("main script, img").count() == 0


def test_a_dmrs_is_drawn_with_its_predicates(visit, report, demo):
    page = visit(report(demo, spaces=["dmrs"]))
    find(page, "_eat_v_1")
    page.click(".cell:has-text('_apple_n_1')")
    assert texts(page, ".vertex.target > text:not(.top)") == ["_eat_v_1"]
    assert texts(page, ".vertex.context") == ["_apple_n_1"]
    assert texts(page, ".arc.marked") == ["ARG2/NEQ"]


def test_a_copy_without_the_corpus_says_why_it_has_no_sentences(visit, report, clauses, tmp_path):
    with sqlpipe.connect(clauses, read_only=True) as database:
        database.share(tmp_path / "shared.duckdb", corpus=False)
    page = visit(report(tmp_path / "shared.duckdb"))
    find(page, "eat")
    page.click(".cell:has-text('bone-n')")
    assert "--no-corpus" in page.inner_text("#examples .notice")
    assert page.locator(".sentence").count() == 0
