"""A finished match's report, its mistakes, and accuracy on a profile."""

import pytest

from games.engine import reviews
from games.history import charts, review_page
from games.history.playback import Playback
from games.models import Accuracy, Review
from tests.support.matches import append, barakatta, new_match, play_on
from tests.support.pages import soup, text
from tests.support.sockets import client_for

from .test_replay_and_records import blunder


def reviewed(match):
    while Review.objects.filter(match=match, due__isnull=False).exists():
        reviews.make_next()
    return match.get_absolute_url()


@pytest.mark.both_databases
def test_it_is_begun_as_the_match_ends_behind_any_that_someone_waits_for(client, asha, ben):
    first, second = (append(new_match(asha, ben), "resign 0") for _ in range(2))
    append(new_match(asha, ben), "abort")
    assert Review.objects.count() == 2
    assert "takes a few seconds" in text(client.get(f"{second.get_absolute_url()}report/"))
    reviews.make_next()
    assert Review.objects.get(due=None).match == second
    assert text(client.get(f"{reviewed(first)}report/"), "#summary").startswith("It ended when asha gave up")


def test_the_page_gives_the_result_while_the_computer_is_still_looking(client, asha, ben):
    page = client.get(
        f"{play_on(new_match(asha, ben, game='barakatta', options={'coins': 2})).get_absolute_url()}report/"
    )
    assert (text(page, "#result") in ("asha won!", "ben won!", "It’s a draw."), soup(page).select("#summary")) == (
        True,
        [],
    )


def test_a_mistake_is_tried_before_it_is_shown(asha, ben):
    client = client_for(asha)
    address = soup(client.get(f"{reviewed(blunder(asha, ben))}report/")).select_one("#mistakes-0")["href"]
    page = client.get(address)
    assert (text(page, "h1"), soup(page).select("#reason")) == ("Mistake 1 of 1 · asha", [])
    assert (
        text(client.get(address, {"action": "move 3 from 0"}), "#prompt")
        == "That is not right. That is what was played in the match."
    )
    assert text(client.get(address, {"did": "x,move 3 from 4"}), "#prompt").startswith("Your turn.")
    assert text(client.get(address, {"action": "move 3 from 4"}), "#prompt").startswith("You found it!")
    answer = client.get(f"{address}?answer")
    assert text(answer, "#reason") == "A kill was possible here, and it would have opened the gate."
    assert text(answer, "#played figcaption") == "Move the last coin by 3. It is safe there."
    assert text(answer, ".better figcaption") == "Move the front coin by 3. It kills a coin."
    worse, better = (int(badge.string.strip("%")) for badge in soup(answer).select(".mistake .badge"))
    assert better - worse > 10
    assert client.get(address.replace("/1/", "/2/")).status_code == 404


def test_nothing_of_it_is_offered_during_play(asha, ben):
    match = append(barakatta(asha, ben, near=[0, 4], far=[0, 19], thrown=[3]), "move 3 from 0")
    for query in ("", "?answer"):
        page = client_for(asha).get(f"{match.get_absolute_url()}mistakes/1/{query}", follow=True)
        assert "not over yet" in text(page)
    assert not Review.objects.exists()


def test_an_earlier_releases_review_is_made_again(client, asha, ben):
    address = reviewed(blunder(asha, ben))
    old = {key: value for key, value in Review.objects.get().findings.items() if key not in ("lessons", "accuracy")}
    Review.objects.update(findings=old, tries=reviews.MOST_TRIES)
    assert "takes a few seconds" in text(client.get(f"{address}report/"))
    reviews.make_next()
    assert text(client.get(f"{address}report/"), "#mistakes-0") == "Learn from 1 mistake (asha)"


@pytest.mark.slow
@pytest.mark.parametrize(("players", "teams", "bands"), [(2, "none", 2), (3, "none", 3), (4, "pairs", 2)])
def test_every_table_has_one_chart_and_its_steps_from_mistake_to_mistake(asha, ben, chitra, dev, players, teams, bands):
    match = play_on(
        new_match(*[asha, ben, chitra, dev][:players], game="ashta_chamma", options={"teams": teams, "coins": 2})
    )
    client, address = client_for(asha), reviewed(match)
    page = soup(client.get(f"{address}report/"))
    assert [len(page.select(part)) for part in (".chart", ".band", "#luck li", "#accuracy li")] == [
        1,
        bands,
        players,
        players,
    ]
    assert len(page.select(".moment")) == len(page.select(".moments li")) > 0
    link, seen = page.select_one("#accuracy a"), 0
    count, path = int(link.get_text().split()[2]), link["href"]
    while path:
        answer, seen = soup(client.get(f"{path}?answer")), seen + 1
        assert 1 <= len(answer.select(".better")) <= 3
        path = (onward := answer.select_one("[rel=next]")) and onward["href"]
    assert seen == count
    assert f"It is {Accuracy.objects.get(seat__user=asha).value} out of 100" in text(client.get("/players/asha/"))


@pytest.mark.parametrize(
    ("luck", "skill", "said"),
    [
        (0.5, [0.1, 0.1], "asha won because of good throws."),
        (0.9, [0.5, 0.1], "asha won because of good throws, although ben made better choices."),
        (0.3, [0.1, 0.3], "asha won because of good throws and better choices."),
        (-0.1, [0.0, 0.6], "asha won because of better choices."),
    ],
)
def test_the_summary_says_what_decided_it(asha, ben, luck, skill, said):
    match = append(barakatta(asha, ben, near=[45, 48], far=[0, 0], killed=(True, True), thrown=[3]), "move 3 from 45")
    findings = {"luck": [luck, -luck], "skill": skill, "turning_points": [{"number": 0, "seat": 0, "change": 0.1}]}
    findings["chances"] = [[0.9, 0.1, 0], [1, 0, 0], [1, 0, 0]]
    turning = "At the most important moment, asha’s chances rose from 90% to 100%."
    assert review_page.summary(Playback.of(match), findings) == f"{said} {turning}"


@pytest.mark.parametrize(
    ("xs", "places"),
    [([5, 300], [5, 300]), ([80, 81, 590], [80, 120, 590]), ([598, 599, 600], [520, 560, 600]), ([], [])],
)
def test_no_turning_point_hides_another(xs, places):
    assert charts.apart(xs, 40) == places


@pytest.mark.both_databases
def test_a_profile_shows_accuracy_over_time(client, asha, ben):
    for value in [0] * 5 + [80, 90] * 5:
        Accuracy.objects.create(seat=append(new_match(asha, ben), "resign 0").seats.get(number=0), value=value)
    page = client.get("/players/asha/")
    assert text(page, "#accuracy") == "It is 85 out of 100, over the last 10 matches."
    assert [dot["cy"] for dot in soup(page).select(".accuracy circle")] == ["200.0"] * 5 + ["40.0", "20.0"] * 5
    assert not soup(client.get("/players/ben/")).select("#accuracy")
