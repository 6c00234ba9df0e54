"""What is the user's and must never be lost, as a set of facts that can only grow.

Deleting something only marks it or moves it to the bin, so it still counts.
"""

from othello_arena.storage.history import History
from othello_arena.storage.model_store import bin_directory, models_directory, scan
from othello_arena.storage.practice import PracticeStore
from othello_arena.storage.profiles import load_profiles


def stored(report):
    """Each fact is a tuple that begins with its kind. `report` is told of a damaged file."""
    facts = set()
    for folder in (models_directory(), bin_directory()):
        models, skipped = scan(folder)
        facts.update(*map(_of_model, models.values()))
        for problem in skipped:
            report(problem)
    for profile in load_profiles(report):
        facts |= {("profile", profile.id), *_of_profile(profile.id, report)}
    return facts


def shown(context):
    """What the window holds in memory, and so has promised to store."""
    profiles = context.profiles
    return {
        *(("profile", one.id) for one in (*profiles.everyone, *profiles.deleted)),
        *_stars(profiles.current.id, context.practice.lesson_stars.items()),
    }


def _of_model(info):
    model = info.game, info.method, info.seed  # a copy has another id, and may have another name
    yield "opponent", model
    yield from (("discovery", model, one.skill, one.games) for one in info.discoveries)
    yield from (("milestone", model, one.opponent, one.games) for one in info.milestones)


def _of_profile(id, report):
    history, practice = History(report, id), PracticeStore(report, id)
    for game in (*history.games(), *history.deleted_games()):
        yield "result", id, game.saved, game.opponent_rating
    yield from (("puzzle", id, attempt) for attempt in practice.attempts())
    yield from (("drill", id, drill.id) for drill in practice.drills())
    yield from (("opening", id, known) for known in practice.known_openings())
    yield from _stars(id, ((one.id, one.stars) for one in practice.lesson_stars()))


def _stars(profile, lessons):
    for lesson, stars in lessons:
        yield "lesson", profile, lesson
        yield from (("star", profile, lesson, star) for star in range(stars))
