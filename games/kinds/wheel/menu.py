"""The topics on offer: built in, an admin's, a player's own lists, and the words they missed."""

from dataclasses import dataclass

from django.utils.translation import gettext, gettext_noop

from accounts.models import User
from dictionary import lists
from dictionary.lexicon import languages, topics
from dictionary.models import WordList
from games.kinds.base import Deal
from games.kinds.wheel.models import MissedWord, WheelBest
from games.kinds.wheel.past_games import DELETED_LIST, best_key
from games.kinds.wheel.word_sets import SET_NAME
from games.rules.contract import Json
from games.rules.wheel.model import LIST_PREFIX
from games.rules.wheel.model import MISSED as MISSED
from pwuca_core.refusals import Refusal

MISSED_NAME = gettext_noop("Words I missed")


@dataclass(frozen=True)
class Offer:
    slug: str
    """What the game calls it. Watchers see this, so it is never the key of a player's list."""
    name: str
    size: int
    word_list: WordList | None = None

    @classmethod
    def of_list(cls, word_list: WordList) -> "Offer":
        slug = f"{LIST_PREFIX}{word_list.pk}" if word_list.owner_id else word_list.key
        return cls(slug, word_list.name, word_list.size, word_list)

    @property
    def option(self) -> str:
        """The value of the `topic` option that starts a game on it."""
        return self.word_list.key if self.word_list else self.slug

    @property
    def is_own(self) -> bool:
        return self.word_list.owner_id is not None if self.word_list else self.slug == MISSED

    @property
    def label(self) -> str:
        return self.name if self.word_list else gettext(self.name)


def built_in(language: str) -> list[Offer]:
    return [
        Offer(slug, name, size)
        for slug, name in topics.NAMES.items()
        if (size := len(topics.entries(slug, language)))
    ]


def common(language: str = languages.DEFAULT) -> list[Offer]:
    """The topics that everyone has."""
    return built_in(language) + [Offer.of_list(each) for each in WordList.objects.topics()]


def personal(user: User) -> list[Offer]:
    missed = MissedWord.objects.filter(user=user).count()
    own = [Offer.of_list(each) for each in user.word_lists.all()]
    return [Offer(MISSED, MISSED_NAME, missed), *own] if missed else own


def choices(user: User | None) -> list[tuple[str, str]]:
    named = [(slug, gettext(name)) for slug, name in topics.NAMES.items()]
    return [("", gettext("Choose in the game")), *named, *lists.choices(user)]


def translated_names() -> dict[str, str]:
    names = [*topics.NAMES.values(), MISSED_NAME, DELETED_LIST, SET_NAME]
    return {name: gettext(name) for name in names}


def own_list(option: str) -> WordList | None:
    if option in ("", MISSED, *topics.NAMES):
        return None
    return WordList.objects.filter(key=option).exclude(owner=None).first()


def bests_of(user: User) -> dict[str, int]:
    return dict(WheelBest.objects.filter(user=user).values_list("topic", "total"))


def material(deal: Deal) -> Json:
    wanted, language = deal.options.topic, getattr(deal.options, "language", languages.DEFAULT)
    offers, bests = common(language), {}
    if len(deal.players) == 1 and (player := deal.players[0].user):
        offers, bests = personal(player) + offers, bests_of(player)
    chosen = next((offer for offer in offers if offer.option == wanted), None)
    if (chosen is None and wanted in topics.NAMES) or not (offers or wanted):
        raise Refusal("no_words", gettext("This game has no words in that language."), 409)
    # With every missed word learnt, playing again starts with no topic.
    if chosen is None and wanted not in ("", MISSED):
        chosen = Offer.of_list(lists.find_list(wanted))
        offers.insert(0, chosen)
    if chosen and len(deal.players) > 1:
        offers = [chosen]
    seats = [seat for seat, player in enumerate(deal.players) if player.user == deal.host]
    return {
        "topics": [
            _dealt(offer) | {"best": bests.get(best_key(offer.slug, language), 0)}
            for offer in offers
        ],
        "topic": chosen and chosen.slug,
        "host": seats[0] if seats else None,
        "has_host": deal.host is not None,
        "lists": [offer.slug for offer in offers if offer.word_list or offer.is_own],
        "own_lists": [offer.slug for offer in offers if offer.is_own],
    }


def _dealt(offer: Offer) -> Json:
    word_list = offer.word_list
    source = f"{word_list.key}:{word_list.version_id}" if word_list else offer.slug
    return {"slug": offer.slug, "name": offer.name, "size": offer.size, "source": source}
