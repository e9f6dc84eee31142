"""The web player, driven in headless Chromium. The fixture `visit` checks that it makes no request."""

import re
from urllib.parse import quote

import numpy as np
import pandas as pd
import pytest
import shapely
from PIL import Image

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY
from venice_sim.venice_sim_plugin.core.player.backdrop import Backdrop
from venice_sim.venice_sim_plugin.core.player.page import write_player

HOSTILE = """Zuane </script><b>"Bold"</b> d'Oro <img src=x onerror=alert(1)> &amp;"""
on_both_screens = pytest.mark.parametrize("screen", ["laptop", "phone"])


def expect(locator):
    """Playwright's assertions, with patience for a busy computer. Without Playwright these tests skip."""
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    return expect(locator)


def page_of(run, folder, **options):
    return write_player(run, folder / "player.html", **options).path


@pytest.fixture(scope="module")
def day(sample_run, tmp_path_factory):
    return page_of(sample_run, tmp_path_factory.mktemp("day"))


@pytest.fixture(scope="module")
def walker(sample_run):
    """The longest leg that starts and ends between six and eight in the evening."""
    trips = sample_run.table("trips").query("means == 'walk' and start_s > 18 * 3600 and end_s < 20 * 3600")
    return trips.loc[trips.length_m.idxmax()]


def at(seconds, agent_id=None):
    """The end of a link to a moment."""
    day, second = divmod(int(seconds), 86_400)
    person = f"&person={quote(agent_id)}" if agent_id else ""
    return f"#day={day + 1}&time={second // 3600}:{second // 60 % 60:02}:{second % 60:02}{person}"


def press(tab, screen, selector):
    (tab.tap if screen == "phone" else tab.click)(selector)


def pixel_of(tab, point):
    return tab.evaluate("([x, y]) => [player.view.column(x), player.view.row(y)]", [point.x, point.y])


def colour_at(tab, point, canvas="crowd"):
    """The colour that a canvas of the map has at a point of the city."""
    script = """([id, column, row]) => {
        const canvas = document.getElementById(id), box = canvas.getBoundingClientRect();
        const density = canvas.width / box.width;
        const [x, y] = [(column - box.left) * density, (row - box.top) * density];
        return [...canvas.getContext("2d").getImageData(x, y, 1, 1).data];
    }"""
    return "#" + bytes(tab.evaluate(script, [canvas, *pixel_of(tab, point)])).hex()


def assert_placed_as_in_file(tab, run, seconds):
    """Everyone is where the run's own stays and trips have them, to a quarter of a metre."""
    script = """(seconds) => {
        player.seek(seconds);
        player.showFrame();
        return player.run.people.id.map((id, person) => [id, player.frame.x[person], player.frame.y[person]]);
    }"""
    shown = pd.DataFrame(tab.evaluate(script, seconds), columns=["agent_id", "x", "y"]).set_index("agent_id")
    events = town.timeline(run).query("start_s <= @seconds < end_s").set_index("agent_id").loc[shown.index]
    points = events.geometry.copy()
    legs = events[events.means.notna()]
    shares = (seconds - legs.start_s) / (legs.end_s - legs.start_s)
    points[legs.index] = legs.interpolate(shares, normalized=True)
    assert np.hypot(points.x - shown.x, points.y - shown.y).max() < 0.25
    return len(legs)


@on_both_screens
def test_it_plays_from_the_start_and_obeys_pause_speed_and_slider(visit, day, screen):
    tab = visit(day, "", screen, stop_clock=True)
    expect(tab.locator("#date")).to_have_text("Wednesday 1 June 1740")
    picture = tab.evaluate("crowd.toDataURL()")
    tab.get_by_label("Speed").select_option(label="30 min/s")
    tab.clock.run_for(100)
    expect(tab.locator("#time")).to_have_text("07:02")
    assert tab.evaluate("crowd.toDataURL()") != picture

    press(tab, screen, "[aria-label=Pause]")
    tab.clock.run_for(200)
    expect(tab.locator("#time")).to_have_text("07:02")

    tab.get_by_role("slider", name="Time").fill(str(24 * 3600 - 120))
    press(tab, screen, "[aria-label=Play]")
    tab.clock.run_for(200)
    expect(tab.locator("#time")).to_have_text("23:59")
    expect(tab.get_by_role("button", name="Play")).to_be_visible()


@on_both_screens
def test_people_are_where_the_run_file_has_them_and_a_tap_follows_one(visit, day, sample_run, walker, screen):
    seconds = int(walker.start_s + walker.end_s) // 2
    gone_m = walker.geometry.length * (seconds - walker.start_s) / (walker.end_s - walker.start_s)
    point = walker.geometry.interpolate(gone_m)
    tab = visit(day, f"{at(seconds)}&across=200&at={point.x + 30:.0f},{point.y - 20:.0f}", screen)
    assert assert_placed_as_in_file(tab, sample_run, seconds) > 5
    assert colour_at(tab, point) == "#d55e00ff"  # walking, in styles/positions.qml

    states = town.timeline(sample_run).query("start_s <= @seconds < end_s").state.value_counts()
    walking = tab.locator("#classes li", has_text="Walking").locator(".count")
    expect(walking).to_have_text(str(states["walking"]))

    (tab.touchscreen.tap if screen == "phone" else tab.mouse.click)(*pixel_of(tab, point))
    expect(tab.locator("#name")).to_have_text(walker["name"])
    expect(tab.locator("#bubble")).to_contain_text(walker.thought)
    expect(tab.locator("#page [aria-current]")).to_contain_text(walker.doing)
    assert colour_at(tab, walker.geometry.interpolate(gone_m - 25)) == "#23303aff"  # the route so far


@on_both_screens
def test_search_finds_someone_with_their_day_evidence_and_rows(visit, day, sample_run, screen):
    tab = visit(day, screen=screen)
    (agent,) = sample_run.rows("agents", "agent_id = 'M-SYN-0032'")
    tab.get_by_role("combobox", name="Find someone").fill("zzzz")
    expect(tab.locator("#found-count")).to_contain_text("Nobody")
    tab.get_by_role("combobox", name="Find someone").fill(f"{agent['name'].upper()} syn-0032")
    press(tab, screen, "#matches li")
    expect(tab.locator("#name")).to_have_text(agent["name"])

    events = town.timeline(sample_run).query("agent_id == 'M-SYN-0032'")
    expect(tab.locator("#page .thought")).to_have_text(list(events.thought))
    press(tab, screen, ".day li:last-child > a")
    assert tab.evaluate("player.seconds") == events.start_s.iloc[-1]

    press(tab, screen, "#tab-profile")
    marks = tab.locator("#page .mark b")
    expect(marks).to_have_text(["Synthetic", "Inferred", "Generated"])
    expect(marks.last).to_have_css("background-color", "rgb(123, 79, 168)")
    expect(tab.locator("#page")).to_contain_text(agent["personality"])

    press(tab, screen, "#tab-register")
    rows = sample_run.rows("register_rows", "agent_id = 'M-SYN-0032' ORDER BY row_id")
    expect(tab.locator("#page .row")).to_contain_text([row["function"] for row in rows])
    expect(tab.locator("#page")).to_contain_text("one person")

    for part in ("#play", "#scrub", "#speed", "#unfollow", "#page", "#map", "#credits"):
        expect(tab.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(tab.locator("#credits")).to_contain_text(sample_run.info["notice"])
    press(tab, screen, "#open-about")
    expect(tab.get_by_role("dialog")).to_contain_text(sample_run.info["credit"])


@pytest.mark.thorough
def test_a_link_reopens_the_same_moment_person_and_colours(visit, day, walker):
    tab = visit(day, "#time=nonsense&person=nobody&at=1,x&across=-3&colour=no")
    expect(tab.locator("#message")).to_contain_text("not in this page")
    tab.goto(day.as_uri() + at(walker.start_s + 7, walker.agent_id))
    tab.get_by_label("Colour by").select_option(label="Trade")
    expect(tab).to_have_url(re.compile("colour=trade"))
    tab.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(); }")
    tab.get_by_label("Copy a link").click()
    expect(tab.locator("#link")).to_have_value(tab.url)

    again = visit(day, "#" + tab.url.partition("#")[2], "phone")
    expect(again.locator("#name")).to_have_text(walker["name"])
    expect(again.locator("#classes")).to_contain_text("Food and drink")
    assert again.evaluate("[player.seconds, player.playing]") == [walker.start_s + 7, False]


def test_the_keyboard_does_everything(visit, day):
    tab = visit(day, stop_clock=True)

    def after(keys, state):
        for key in keys:
            tab.keyboard.press(key)
        tab.clock.run_for(20)
        return tab.evaluate(f"player.{state}")

    scale, x = tab.evaluate("[player.view.scale, player.view.x]")
    assert after("..,", "seconds") == 10 * 3600 + 600
    assert after("ffs", "speed") == 120
    assert after("++-", "view.scale") > scale
    assert after(["ArrowRight"], "view.x") > x
    assert after("0", "view.scale") == scale
    assert after(["Space"], "playing") is True
    assert after(["Space"], "playing") is False

    assert after(["/", *"torello f"], "speed") == 120  # typing is no command
    after(["Backspace", "ArrowDown", "ArrowUp", "Enter"], "followed")
    expect(tab.locator("#name")).to_be_focused()
    expect(tab.locator("#name")).to_contain_text("Torello")
    after(["Tab"] * 4 + ["ArrowRight"], "followed")
    expect(tab.get_by_role("tab", selected=True)).to_have_text("Profile")
    assert after(["Escape"], "followed") is None
    expect(tab.locator("#map")).to_be_focused()
    assert after(["Enter"], "followed") is not None
    after("?", "followed")
    expect(tab.get_by_role("dialog")).to_contain_text("Keys")


def test_space_plays_after_a_click_on_a_button_and_a_sestiere_finds_its_people(visit, day, sample_run):
    tab = visit(day)
    tab.click("#zoom-in")
    scale = tab.evaluate("player.view.scale")
    tab.keyboard.press("Space")
    assert tab.evaluate("[player.playing, player.view.scale]") == [True, scale]
    tab.fill("#search", "castello")
    count = (sample_run.table("agents").sestiere == "Castello").sum()
    expect(tab.locator("#found-count")).to_contain_text(f"{count} people")


def test_the_mouse_drags_and_the_wheel_zooms_round_the_pointer(visit, day, walker):
    tab = visit(day, "#time=10:00&across=900")
    point = walker.geometry.centroid
    column, row = pixel_of(tab, point)
    tab.mouse.move(600, 300)
    tab.mouse.down()
    tab.mouse.move(680, 340, steps=3)
    tab.mouse.up()
    assert pixel_of(tab, point) == pytest.approx([column + 80, row + 40])
    expect(tab.locator("#person")).to_be_hidden()
    tab.mouse.wheel(0, -400 * np.log(2))
    expect(tab).to_have_url(re.compile("across=45[01]"))
    assert pixel_of(tab, point) == pytest.approx([2 * (column + 80) - 680, 2 * (row + 40) - 340], abs=3)


def test_two_fingers_zoom_the_map(visit, day):
    tab = visit(day, "#time=10:00&across=900", "phone")
    screen = tab.context.new_cdp_session(tab)
    for kind, reach in (("touchStart", 40), ("touchMove", 80), ("touchMove", 120), ("touchEnd", 0)):
        fingers = [{"x": 195 + side * reach, "y": 300} for side in (-1, 1) if reach]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(tab).to_have_url(re.compile("across=300"))
    expect(tab.locator("#person")).to_be_hidden()


def test_names_on_the_map_follow_the_zoom(visit, day, sample_run):
    names = sample_run.table("names")
    church = names.query("kind == 'church'").iloc[0]
    tab = visit(day)
    shown = set(tab.evaluate("player.namesShown"))
    assert shown & set(names.query("kind == 'sestiere'").name) and church["name"] not in shown
    near = visit(day, f"#time=10:00&across=200&at={church.geometry.x:.0f},{church.geometry.y:.0f}")
    assert church["name"] in near.evaluate("player.namesShown")


@on_both_screens
def test_a_hostile_name_stays_text_through_a_week_with_no_land(visit, tmp_path, screen):
    run = town.simulate(tmp_path, [town.persona(HOSTILE, name=HOSTILE, personality=HOSTILE)], days=7)
    tab = visit(page_of(run, tmp_path), at(6 * 86_400), screen)
    expect(tab.locator("#date")).to_have_text("Tuesday 7 June 1740")
    assert assert_placed_as_in_file(tab, run, int(run.table("trips").start_s.max()) + 30) == 1
    tab.fill("#search", "</script>")
    expect(tab.locator("#matches b")).to_have_text(HOSTILE)
    press(tab, screen, "#matches li")
    expect(tab.locator("#name")).to_have_text(HOSTILE)
    press(tab, screen, "#tab-profile")
    expect(tab.locator("#page dd", has_text=HOSTILE)).to_have_count(2)
    expect(tab.locator("img, #name b, dd b")).to_have_count(0)
    expect(tab).to_have_url(re.compile("person="))
    tab.reload()
    expect(tab.locator("#name")).to_have_text(HOSTILE)


def test_a_backdrop_lies_in_its_place_and_is_credited(visit, tmp_path):
    picture = Image.new("RGB", (64, 64), "white")
    picture.paste("black", (0, 0, 32, 32))  # its north-west
    picture.save(tmp_path / "old.jpg")
    edges = shapely.box(*town.point(0, -400).coords[0], *town.point(800, 400).coords[0]).bounds
    backdrop = Backdrop("Ughi <1729>", (tmp_path / "old.jpg").read_bytes(), *edges)
    tab = visit(page_of(town.simulate(tmp_path, [town.persona()]), tmp_path, backdrop=backdrop))
    colours = [colour_at(tab, town.point(x, y), "ground") for x, y in ((200, 200), (600, 200), (200, -200))]
    assert colours == ["#000000ff", "#ffffffff", "#ffffffff"]
    expect(tab.locator("#credits")).to_contain_text("Backdrop: Ughi <1729>.")


def test_the_page_forbids_any_request(browser, day, server):
    tab = browser.new_page()
    tab.goto(day.as_uri())
    script = """(url) => new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch(url, { mode: "no-cors" }).then(() => resolve("sent"), () => {});
    })"""
    assert tab.evaluate(script, server.url) == "connect-src"
    tab.close()


def test_a_damaged_page_says_what_to_do(browser, day, tmp_path):
    damaged = tmp_path / "damaged.html"
    damaged.write_bytes(re.sub(rb'(type="text/plain">.{400}).{400}', rb"\1", day.read_bytes()))
    tab = browser.new_page()
    tab.goto(damaged.as_uri())
    expect(tab.locator("#waiting")).to_contain_text("ask for it again")
    tab.close()


def test_a_sample_without_rows_shows_its_boats_and_households(visit, inhabited, tmp_path):
    page = page_of(inhabited, tmp_path, most_people=1500, register_rows=False)
    tab = visit(page)
    expect(tab.locator("#headcount")).to_contain_text("A sample")
    shown = set(tab.evaluate("player.run.people.id"))
    voyages = inhabited.table("voyages").query("kind == 'gondola' and passengers == 1 and length_m > 100")
    voyage = voyages[voyages.aboard.isin(shown)].iloc[0]
    seconds = int(voyage.start_s + voyage.end_s) // 2
    assert_placed_as_in_file(tab, inhabited, seconds)

    tab.goto(f"{page.as_uri()}{at(seconds, voyage.aboard)}&across=120")
    expect(tab.locator("#page [aria-current]")).to_contain_text(f"rowed by {voyage['name']}")
    expect(tab.locator("#other-classes")).to_contain_text("Gondola")
    gone_m = voyage.geometry.length * (seconds - voyage.start_s) / (voyage.end_s - voyage.start_s)
    tab.click("#unfollow")
    tab.evaluate("player.showFrame()")
    assert colour_at(tab, voyage.geometry.interpolate(gone_m + 2)) == "#141414ff"  # in styles/voyages.qml

    agents = inhabited.table("agents")
    child = agents[agents.agent_id.isin(shown)].query("relation == 'child'").iloc[0]
    tab.goto(page.as_uri() + at(seconds, child.agent_id))
    tab.click("#tab-profile")
    expect(tab.locator("#page .mark b").first).to_have_text("Invented person")
    tab.locator("#page dd a").first.click()
    expect(tab.locator("#name")).to_have_text(agents.set_index("agent_id").name[child.household_id])
    tab.click("#tab-register")
    expect(tab.locator("#page")).to_contain_text("rows are left out")


def test_conversations_and_a_scenarios_area_are_shown(visit, tmp_path):
    settings = api.Settings(agents=80, social="on", scenario="rialto-closed")
    run = api.read_run(api.run(tmp_path / "run.gpkg", data=SAMPLE_CITY, settings=settings).path)
    talk = run.table("conversations").query("outcome == 'talked'").iloc[0]
    tab = visit(page_of(run, tmp_path), at(talk.start_s, talk.agent_a))
    first_words = talk.text.split("\n")[0].partition(": ")[2]
    expect(tab.locator("#bubble")).to_contain_text(first_words)
    expect(tab.locator("#page [aria-current]")).to_contain_text(first_words)
    tab.locator("#page [aria-current] div a").click()
    expect(tab.locator("#name")).to_have_text(run.table("agents").set_index("agent_id").name[talk.agent_b])

    (area,) = run.table("scenario_areas").itertuples()
    expect(tab.locator("#other-classes li")).to_contain_text(["Talking", f"{area.name}: streets closed"])
    tab.keyboard.press("Escape")
    tab.keyboard.press("0")
    tab.evaluate("player.showFrame()")
    assert area.name in tab.evaluate("player.namesShown")


def test_a_run_of_format_1_plays(visit, stored, tmp_path):
    leg = stored.table("trips").iloc[10]
    tab = visit(page_of(stored, tmp_path), at(leg.start_s, leg.agent_id))
    assert assert_placed_as_in_file(tab, stored, int(leg.start_s) + 1) > 0
    expect(tab.locator("#doing")).to_contain_text(leg.doing)
    expect(tab.locator("#colouring")).not_to_contain_text("Purpose")
    tab.click("#tab-register")
    expect(tab.locator("#page .row").first).to_contain_text("Tenant")
