"""What a recorded site holds besides its games: friends, a list, events and a class."""

from accounts.models import User
from events import classes, homework
from friends import friendships
from tests.support import events
from tests.support.factories import make_list


def fill(user_ids):
    """Gives the first user's pages, and those of their API answers that time does not change."""
    first, second, third, _fourth = users = [User.objects.get(pk=pk) for pk in user_ids]
    for asker, asked in [(first, second), (second, first), (third, first)]:
        friendships.ask(asker, asked)

    finished, _users = events.started_event(first, users, rounds=2)
    while events.going(finished):
        events.play_round(finished)
    league, _users = events.started_event(first, users[1:], format="league", turn_seconds=86400)

    words = make_list(first, "word,clue\nowl,It hoots\nmoth,It seeks a lamp\nbat,It hangs asleep")
    classroom = classes.create(first, "Owls", "Pupil One\nPupil Two")
    schoolwork = events.set_homework(first, words, classroom=classroom)
    pupil = classroom.pupils.earliest("pk")
    events.answer_words(homework.play(schoolwork, pupil), pupil, {"moth": "moht"})
    events.settle(schoolwork)

    pages = [f"/e/{each.code}" for each in (finished, league, schoolwork)]
    pages += [f"/lists/{words.key}", f"/classes/{classroom.pk}/cards", f"/players/{first.name}"]
    answers = ["/friends", f"/events/{finished.code}", f"/events/{schoolwork.code}/results"]
    return [*pages, "/", "/friends", "/inbox", "/me/data.json"], answers
